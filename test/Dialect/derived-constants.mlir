// RUN: shader-opt %s -split-input-file -verify-diagnostics

slangir.global @N "N" specialization_constant {value = 4 : si32} : si32
slangir.global @size "N" specialization_constant {value = #slangir.apply<"div"<#slangir.instance<@N>, 2>>} : si32

// -----

// expected-error @+1 {{must apply one operation to numbers and to earlier specialization constants}}
slangir.global @size "N" specialization_constant {value = #slangir.apply<"div"<#slangir.instance<@N>, 2>>} : si32
slangir.global @N "N" specialization_constant {value = 4 : si32} : si32

StructuredBuffer<float> siblingValues;

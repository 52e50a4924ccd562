StructuredBuffer<float> innerValues;

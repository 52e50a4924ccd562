import inner;
StructuredBuffer<float> outerValues;
float readOuter() { return outerValues[0] + innerValues[0]; }

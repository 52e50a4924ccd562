static const int kScale = 10;

module settings;

export static const int areaScale = 5;

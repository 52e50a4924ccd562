module library;

int hidden() { return 1; }
public struct Handle { private int index; }

module shapes;
__include shape_area;

extern static const int areaScale = 1;

namespace geometry {
public struct Square {
  public int side;
  public int area() { return squared(side); }
}
public int scaledArea(int side) { return areaScale * Square(side).area(); }
}

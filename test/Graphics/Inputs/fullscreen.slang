// The vertex stage of a pass that covers the screen with one triangle.
module fullscreen;

public struct ScreenPoint
{
    public float4 position : SV_Position;
    public float2 uv;
};

public ScreenPoint coverScreen(uint corner)
{
    ScreenPoint point;
    point.uv = float2((corner << 1) & 2, corner & 2);
    point.position = float4(point.uv * 2.0f - 1.0f, 0.0f, 1.0f);
    return point;
}

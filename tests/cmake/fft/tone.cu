__device__ float2 tone(int bin, int i, int length)
{
    float2 value;
    sincospif(2.0f * (float)(bin * i % length) / (float)length, &value.y, &value.x);
    return value;
}

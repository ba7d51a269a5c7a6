#if __cplusplus < 201703
#error "like Thrust, this needs C++17"
#endif

extern "C" int caught(void)
{
    try {
        throw 3;
    } catch (int thrown) {
        return thrown;
    }
}

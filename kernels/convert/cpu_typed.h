/* The comparisons of one type. */

static void TYPED(compare)(char *out, const char *a, const char *b, size_t blocks,
                           const trivet_loop_call *call)
{
    if (call->how == TRIVET_LESS) {
        EACH_OF_BLOCK (k, 1)
            ((uint8_t *)out)[k] = ((const T *)a)[k] < ((const T *)b)[k];
    } else if (call->how == TRIVET_LESS_EQUAL) {
        EACH_OF_BLOCK (k, 1)
            ((uint8_t *)out)[k] = ((const T *)a)[k] <= ((const T *)b)[k];
    } else if (call->how == TRIVET_EQUAL) {
        EACH_OF_BLOCK (k, 1)
            ((uint8_t *)out)[k] = ((const T *)a)[k] == ((const T *)b)[k];
    } else {
        EACH_OF_BLOCK (k, 1)
            ((uint8_t *)out)[k] = ((const T *)a)[k] != ((const T *)b)[k];
    }
}

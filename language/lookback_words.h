/* What the host must know of lookback.h's words. */
#define LOOKBACK_HEAD_WORDS 32
#define LOOKBACK_SHORT_VALUE_BITS 30

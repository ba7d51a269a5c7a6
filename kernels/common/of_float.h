/* Picks between a name for f32 and its twin for f64. It is included anew for each type. */
#undef OF_TYPE
#if T_BITS == 32
#define OF_TYPE(single, twin) single
#else
#define OF_TYPE(single, twin) twin
#endif

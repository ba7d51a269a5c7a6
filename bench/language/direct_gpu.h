/* The direct GPU kernels. CUDA and OpenCL spell a few words differently, and define them first. */

ENTRY direct_saxpy(int n, float a, MEMORY const float *UNIQUE x, MEMORY float *UNIQUE y)
{
    const int i = GLOBAL_X;
    if (i < n)
        y[i] = a * x[i] + y[i];
}

ENTRY direct_stencil(int side, MEMORY float *UNIQUE out, MEMORY const float *UNIQUE in,
                     stencil_weights weights)
{
    const int x = GLOBAL_X;
    const int y = GLOBAL_Y;
    if (x >= side || y >= side)
        return;
    float sum = 0;
    for (int row = 0; row < 5; row++) {
        for (int column = 0; column < 5; column++)
            sum += weights.at[row][column] * in[(y + row) * (side + 4) + x + column];
    }
    out[y * side + x] = sum;
}

ENTRY direct_pricer(int n, MEMORY float *UNIQUE payoffs, call_option o)
{
    const int i = GLOBAL_X;
    if (i < n)
        payoffs[i] = direct_paths(i, o.spot, o.strike, o.rate, o.volatility, o.years);
}

/* N is a multiple of the tile. */
ENTRY direct_n_body(int n, MEMORY float *vx, MEMORY float *vy, MEMORY float *vz,
                    MEMORY const float *x, MEMORY const float *y, MEMORY const float *z,
                    MEMORY const float *mass, float factor)
{
    SHARED float4 tile[DIRECT_TILE];
    const int i = GLOBAL_X;
    const float px = x[i], py = y[i], pz = z[i];
    float ax = 0, ay = 0, az = 0;
    for (int other = LOCAL_X; other < n; other += DIRECT_TILE) {
        const float4 loaded = {x[other], y[other], z[other], mass[other]};
        tile[LOCAL_X] = loaded;
        SYNC();
        for (int j = 0; j < DIRECT_TILE; j++) {
            const float4 body = tile[j];
            const float dx = body.x - px, dy = body.y - py, dz = body.z - pz;
            const float pull = direct_pull(dx, dy, dz, body.w, factor);
            ax += dx * pull;
            ay += dy * pull;
            az += dz * pull;
        }
        SYNC();
    }
    vx[i] += factor * ax;
    vy[i] += factor * ay;
    vz[i] += factor * az;
}

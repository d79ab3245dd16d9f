#include "render/plain/plain.h"

bool plain_start(Plain *plain, Render *render)
{
    if (!block_start(plain, render))
        return false;
    block_identify(plain);
    block_put_rows(plain);
    return true;
}

void render_plain(Render *render)
{
    Plain plain;
    if (plain_start(&plain, render))
        block_finish(&plain);
}

#include "render/bastion/script.h"

#include <string.h>

#include "base/codec.h"
#include "base/data.h"
#include "base/random.h"

/* Anything but plain characters goes in as base64, so no value can be read as shell. */
static void assign(Buf *buf, const char *name, const char *value)
{
    if (!value[strspn(value, LOWER_ALPHANUMERICS "-./:@_")])
        buf_printf(buf, "%s='%s'\n", name, value);
    else
        buf_printf(buf, "%s=$(base64 -d <<<'%s')\n", name,
                   base64_encode(buf->arena, bytes_of(value)));
}

const char *bastion_script(Arena *arena, const BastionScript *script)
{
    Buf buf = {.arena = arena};
    buf_printf(&buf, "#!/bin/bash\nPROXY_PORT=%d\n", BASTION_PROXY_PORT);
    assign(&buf, "CLUSTER", script->cluster);
    /* A Windows checkout gives a heredoc carriage returns, with which no script runs. */
    const char *extra = text_replace(arena, script->extra ? script->extra : "", "\r\n", "\n");
    assign(&buf, "EXTRA_SCRIPT",
           *extra && !text_starts(extra, "#!") ? text_format(arena, "#!/bin/bash\n%s", extra)
                                               : extra);
    if (script->agent_secret) {
        assign(&buf, "AGENT_SECRET", script->agent_secret);
        assign(&buf, "AGENT_NAME", script->agent_name);
        assign(&buf, "AGENT_IMAGE", script->agent_image);
        assign(&buf, "AGENT_ADDRESS", script->agent_address);
        assign(&buf, "AGENT_VM_ACCOUNT", script->agent_vm_account ? "true" : "false");
    }

    buf_printf(&buf, "\n%s\n", data_file("bastion/startup.sh").data);
    if (script->agent_secret)
        buf_printf(&buf, "%s\n", data_file("bastion/agent.sh").data);
    buf_printf(&buf, "main set_up_packages set_up_cluster%s%s\n", *extra ? " run_extra_script" : "",
               script->agent_secret ? " set_up_agent" : "");
    return buf_text(&buf);
}

/* The assignments, which end at the first empty line. */
static const char *values_in(Arena *arena, const char *script)
{
    const char *end = strstr(script, "\n\n");
    return end ? text_copy_n(arena, script, (size_t)(end - script)) : script;
}

bool bastion_scripts_agree(Arena *arena, const char *a, const char *b)
{
    return a && b && text_equal(values_in(arena, a), values_in(arena, b));
}

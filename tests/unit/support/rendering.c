#include "tests/unit/support/rendering.h"

#include "resource/lookup.h"
#include "tests/unit/support/language.h"
#include "tests/unit/unit.h"

RenderContext *rendering_context(Arena *arena)
{
    RenderContext *context = ARENA_NEW(arena, RenderContext);
    *context =
        (RenderContext){arena, ARENA_NEW(arena, Diags), world_new(arena), catalog_open(arena)};
    context->diags->arena = arena;
    return context;
}

const Value *rendering_arguments(Arena *arena, const char *text)
{
    Diags diags = {.arena = arena};
    const Value *object = language_eval(arena, &diags, text_format(arena, "{\n%s\n}", text));
    assert_string_equal(language_first_error(arena, &diags), "");
    return object;
}

const Rendered *rendering_layers(const RenderContext *context, const char *variant,
                                 const char *version, const Value *const *layers)
{
    Arena *arena = context->arena;
    BindRequest request = {variant, version};
    bool newer = false;
    const Release *release = bind_resolve(context->catalog, context->diags, &request, &newer);
    assert_non_null(release);

    Map values = {0};
    for (; *layers; layers++)
        for (size_t i = 0; i < (*layers)->count; i++)
            if (release_input(release, (*layers)->keys[i]))
                map_put(arena, &values, (*layers)->keys[i], (*layers)->items[i]);
    VEC(BindArgument) arguments = {0};
    MAP_EACH(entry, &values)
        VEC_PUSH(arena, &arguments, (BindArgument){entry->key, entry->value});
    request.arguments = arguments.items;
    request.count = arguments.count;
    return render_bound(context, "module.gke",
                        bind_call(arena, context->diags, context->catalog, &request));
}

const Rendered *rendering_call(const RenderContext *context, const char *variant,
                               const char *version, const char *arguments)
{
    static const char required[] =
        "project_id = \"demo\", name = \"main\", region = \"us-central1\", network = \"vpc\","
        "subnetwork = \"nodes\", ip_range_pods = \"pods\", ip_range_services = \"services\","
        "master_authorized_networks = []";
    const Value *const layers[] = {rendering_arguments(context->arena, required),
                                   rendering_arguments(context->arena, arguments), NULL};
    return rendering_layers(context, variant, version, layers);
}

const Resource *rendering_find(const Rendered *rendered, const char *ending)
{
    VEC_EACH(resource, &rendered->resources)
        if (text_ends((*resource)->address, ending))
            return *resource;
    return NULL;
}

void rendering_answer(const RenderContext *context, const char *part, int status, json_t *body)
{
    Requests reads = world_take_unanswered(context->world);
    VEC_EACH(request, &reads) {
        if (text_contains(request->path, part))
            world_answer(context->world, *request, status, body);
        else
            world_read(context->world, *request);
    }
}

void rendering_make_live(const RenderContext *context, const Resource *cluster, const char *more)
{
    Arena *arena = context->arena;
    json_t *live = json_clone(arena, cluster->body);
    json_put_text(live, "location", id_part(arena, cluster->id, "locations"));
    json_put_text(live, "status", "RUNNING");
    json_put(live, "networkConfig.network", json_at(live, "network"));
    json_put(live, "networkConfig.subnetwork", json_at(live, "subnetwork"));
    assert_int_equal(json_object_update_recursive(live, json_parse(arena, bytes_of(more), NULL)),
                     0);

    world_forget_all(context->world);
    lookup_live(arena, context->world, cluster);
    rendering_answer(context, "/clusters", 200, json_build(arena, "{s:[O]}", "clusters", live));
}

#include "render/bastion/bastion.h"

#include <string.h>

#include "base/codec.h"
#include "config/address.h"
#include "render/bastion/script.h"
#include "render/bastion/settings.h"
#include "render/grant.h"
#include "resource/kinds.h"
#include "resource/lookup.h"

#define AUTHORIZED "controlPlaneEndpointsConfig.ipEndpointsConfig.authorizedNetworksConfig"
#define GROUP_ADDRESS "google_compute_instance_group_manager.vm"

/* Where Identity-Aware Proxy's tunnels come from. */
static const char IAP_RANGE[] = "35.235.240.0/20";

/* Enough to write logs and metrics, and to look up the cluster's endpoint. */
static const char *const own_roles[] = {"roles/container.clusterViewer", "roles/logging.logWriter",
                                        "roles/monitoring.metricWriter", NULL};

PRINTF_LIKE(2, 3) static Term *text(const Render *render, const char *format, ...)
{
    Buf buf = {.arena = render->arena};
    va_list arguments;
    va_start(arguments, format);
    buf_vprintf(&buf, format, arguments);
    va_end(arguments);
    return term_text(render->arena, buf_text(&buf));
}

/* A draft at `name`, or at `name`["key"] if there is a key. */
static Draft part(Render *render, const Kind *kind, const char *name, const char *key)
{
    const char *address = address_join(render->arena, render->block->address, name);
    Draft draft = draft_new(render, kind, NULL);
    draft.resource->address = key ? address_with_key(render->arena, address, key) : address;
    return draft;
}

static const char *account_id(Arena *arena, const Bastion *bastion)
{
    return text_format(arena, "projects/%s/serviceAccounts/%s", bastion->project, bastion->account);
}

static void grant_on(Draft draft, const char *holder, const char *role, Term *member)
{
    json_put_text(draft.resource->body, "role", role);
    draft_put(draft, "member", member, AS_TEXT);
    grant_identify(draft.render->arena, draft.resource, holder);
    draft_finish(draft);
}

static void render_account(Render *render, const Bastion *bastion)
{
    Arena *arena = render->arena;
    Draft account = part(render, &service_account_kind, "google_service_account.vm", NULL);
    account.resource->id = account_id(arena, bastion);
    json_put_text(account.resource->body, "displayName", bastion->name);
    json_put_text(account.resource->body, "description", "The account of a gkeform bastion's VM");
    draft_finish(account);

    Strings roles = strings_from(arena, own_roles);
    const Value *more = term_use(bastion_setting(render, "roles"))->value;
    for (size_t i = 0; i < more->count; i++)
        strings_add_once(arena, &roles, more->items[i]->text);
    VEC_EACH(role, &roles)
        grant_on_project(part(render, &project_grant_kind, "google_project_iam_member.vm", *role),
                         term_text(arena, bastion->project), term_text(arena, *role),
                         text(render, "serviceAccount:%s", bastion->account));
}

/*
 * A VM's name changes with each replacement, so these grants are on the project. OS Login also asks
 * for the right to act as a VM's account, and that is given for this one alone.
 */
static void render_members(Render *render, const Bastion *bastion)
{
    Arena *arena = render->arena;
    const char *project = text_format(arena, "projects/%s", bastion->project);
    const Value *given = term_use(bastion_setting(render, "members"))->value;
    Strings members = {0};
    for (size_t i = 0; i < given->count; i++)
        strings_add_once(arena, &members, given->items[i]->text);
    VEC_EACH(name, &members) {
        Term *member = term_text(arena, *name);
        Draft tunnel = part(render, &project_grant_kind, "google_project_iam_member.tunnel", *name);
        json_put(tunnel.resource->body, "condition",
                 json_build(arena, "{s:s, s:s}", "title", bastion->name, "expression",
                            "destination.port == 22"));
        grant_on(tunnel, project, "roles/iap.tunnelResourceAccessor", member);
        grant_on(part(render, &project_grant_kind, "google_project_iam_member.login", *name),
                 project, "roles/compute.osLogin", member);
        grant_on(part(render, &service_account_grant_kind, "google_service_account_iam_member.user",
                      *name),
                 account_id(arena, bastion), "roles/iam.serviceAccountUser", member);
    }
}

static void render_firewall(Render *render, const Bastion *bastion)
{
    Arena *arena = render->arena;
    const char *name = text_format(arena, "%s-iap-ssh", bastion->name);
    Draft rule = part(render, &firewall_kind, "google_compute_firewall.iap", NULL);
    rule.resource->id = text_format(arena, "%s/global/firewalls/%s",
                                    id_through(arena, bastion->network, "projects"), name);
    rule.resource->body = json_build(
        arena, "{s:s, s:s, s:s, s:s, s:[s], s:[s], s:[{s:s, s:[s]}]}", "name", name, "description",
        "SSH to a gkeform bastion from Identity-Aware Proxy", "network", bastion->network,
        "direction", "INGRESS", "sourceRanges", IAP_RANGE, "targetServiceAccounts",
        bastion->account, "allowed", "IPProtocol", "tcp", "ports", "22");
    draft_finish(rule);
}

/* Stores the token, and returns the version that holds it. */
static Reading store_token(Render *render, const Bastion *bastion, const char *secret, Term *token)
{
    Arena *arena = render->arena;
    Draft holder = part(render, &secret_kind, "google_secret_manager_secret.agent_token", NULL);
    holder.resource->id = secret;
    holder.resource->body = json_build(arena, "{s:{s:{}}, s:{s:s}}", "replication", "automatic",
                                       "labels", "bastion", bastion->name);
    draft_finish(holder);

    /* A token read from a file ends in a line feed, which is no part of it. */
    const char *data = base64_encode(arena, bytes_of(text_trim(arena, term_string(token))));
    Draft version = part(render, &secret_version_kind,
                         "google_secret_manager_secret_version.agent_token", NULL);
    version.resource->id = text_format(arena, "%s/versions/latest", secret);
    draft_put(version, "payload.data",
              term_derive(value_mark(arena, value_string(arena, data), true), TERMS(token)),
              AS_TEXT);
    draft_finish(version);
    return lookup_lasting(arena, render->world, version.resource);
}

/* Reads which version an existing secret has now, and never its payload. */
static Reading find_token(Render *render, const char *secret, Term *given)
{
    Arena *arena = render->arena;
    const char *number = id_part(arena, term_string(given), "versions");
    const char *path = text_format(arena, "/v1/projects/%s/secrets/%s/versions/%s",
                                   url_escape(arena, id_part(arena, secret, "projects")),
                                   url_escape(arena, text_last_part(secret, '/')),
                                   url_escape(arena, number ? number : "latest"));
    Reading version = world_read(render->world, (Request){API_SECRET_MANAGER, "GET", path});
    if (version.state == READ_ABSENT || version.state == READ_REFUSED) {
        Diag *diag =
            diag_error(render->context->diags, given->range, "bastion-secret",
                       "Cannot find the agent's token", "%s: %s", secret,
                       version.problem ? version.problem
                                       : "there is no such secret, or it has no such version.");
        diag->secret =
            !text_contains(term_string(given), "/"); /* it may be the token itself, misplaced */
        diag_name_input(render->context->diags, diag, "tfc_agent_secret");
    }
    return version;
}

/* The full name of the secret version that the agent reads; pending until there is one. */
static Term *render_secret(Render *render, const Bastion *bastion)
{
    Arena *arena = render->arena;
    Term *token = bastion_setting(render, "tfc_agent_token");
    Term *existing = bastion_setting(render, "tfc_agent_secret");
    const char *name = term_holds(token) ? text_format(arena, "%s-tfc-agent-token", bastion->name)
                                         : term_string(existing);
    const char *secret = text_starts(name, "projects/") ? id_through(arena, name, "secrets") : NULL;
    secret = secret ? secret : text_format(arena, "projects/%s/secrets/%s", bastion->project, name);

    Reading version = term_holds(token) ? store_token(render, bastion, secret, token)
                                        : find_token(render, secret, term_use(existing));
    grant_on(part(render, &secret_grant_kind, "google_secret_manager_secret_iam_member.agent_token",
                  NULL),
             secret, "roles/secretmanager.secretAccessor",
             text(render, "serviceAccount:%s", bastion->account));
    const char *number = text_last_part(json_text_at(version.body, "name"), '/');
    return number ? text(render, "%s/versions/%s", secret, number)
                  : render_pending(render, &type_string);
}

static const char *used_text(Render *render, const char *name)
{
    return term_string(term_use(bastion_setting(render, name)));
}

static Term *render_script(Render *render, const Bastion *bastion)
{
    Term *extra = term_use(bastion_setting(render, "startup_script"));
    Term *secret = bastion->agent ? render_secret(render, bastion) : term_text(render->arena, NULL);
    BastionScript script = {bastion->cluster->id, term_string(extra), term_string(secret)};
    if (bastion->agent) {
        const char *name = used_text(render, "tfc_agent_name");
        script.agent_name = name ? name : bastion->name;
        script.agent_image = used_text(render, "tfc_agent_image");
        script.agent_address = used_text(render, "tfc_address");
        script.agent_vm_account =
            term_holds(term_use(bastion_setting(render, "tfc_agent_uses_vm_account")));
    }
    for (const char *const *name =
             WORDS("tfc_address", "tfc_agent_image", "tfc_agent_name", "tfc_agent_uses_vm_account");
         *name; name++)
        term_skip(render_input(render, *name), NULL,
                  "there is no agent without tfc_agent_token or tfc_agent_secret");
    bool known = !term_is_unknown(extra) && !term_is_unknown(secret);
    return term_derive(known ? value_string(render->arena, bastion_script(render->arena, &script))
                             : NULL,
                       TERMS(extra, secret));
}

static json_t *fixed_properties(Arena *arena, const Bastion *bastion)
{
    json_t *properties = json_build(
        arena,
        "{s:[{s:b, s:b, s:{s:s}}], s:[{s:s, s:s}], s:[{s:s, s:[s]}], s:{s:b, s:b, s:b}, s:{s:s}}",
        "disks", "boot", true, "autoDelete", true, "initializeParams", "diskType", "pd-balanced",
        "networkInterfaces", "network", bastion->network, "subnetwork", bastion->subnetwork,
        "serviceAccounts", "email", bastion->account, "scopes",
        "https://www.googleapis.com/auth/cloud-platform", "shieldedInstanceConfig",
        "enableSecureBoot", true, "enableVtpm", true, "enableIntegrityMonitoring", true, "labels",
        "bastion", bastion->name);
    json_t *items = json_array_at(properties, "metadata.items");
    json_array_append(items, json_build(arena, "{s:s}", "key", "startup-script"));
    for (const char *const *key =
             WORDS("block-project-ssh-keys", "enable-guest-attributes", "enable-oslogin");
         *key; key++)
        json_array_append(items, json_build(arena, "{s:s, s:s}", "key", *key, "value", "TRUE"));
    return properties;
}

/* Returns the template's id. Its name holds a hash of all of it, the secret's version included. */
static Term *render_template(Render *render, const Bastion *bastion)
{
    Arena *arena = render->arena;
    Term *script = render_script(render, bastion);
    Draft template =
        part(render, &instance_template_kind, "google_compute_instance_template.vm", NULL);
    json_put(template.resource->body, "properties", fixed_properties(arena, bastion));
    Term *machine = term_text(arena, bastion->agent ? "e2-standard-2" : "e2-small");
    Term *disk = term_int(arena, bastion->agent ? 50 : 20);
    draft_put(template, "properties.machineType",
              term_or_set(bastion_setting(render, "machine_type"), machine), AS_TEXT);
    draft_put(template, "properties.disks.0.initializeParams.sourceImage",
              bastion_setting(render, "image"), AS_TEXT);
    draft_put(template, "properties.disks.0.initializeParams.diskSizeGb",
              term_or_set(bastion_setting(render, "disk_size_gb"), disk), AS_INT64);
    draft_put(template, "properties.metadata.items.0.value", script, AS_TEXT);

    const char *whole = json_print(arena, template.resource->body, JSON_COMPACT | JSON_SORT_KEYS);
    Term *name = term_is_unknown(script)
                     ? script
                     : text(render, "%s-%.10s", bastion->name, sha256_hex(arena, bytes_of(whole)));
    Term *id = term_format("projects/%/global/instanceTemplates/%",
                           TERMS(term_text(arena, bastion->project), name));
    draft_put(template, "name", name, AS_TEXT);
    draft_identify(template, id);
    draft_finish(template);
    return id;
}

/* Unless told otherwise the VM stays where it is, so a change of the cluster's zones moves nothing.
 */
static Term *zone_of(Render *render, const Bastion *bastion)
{
    Arena *arena = render->arena;
    Term *given = bastion_setting(render, "zone");
    if (term_holds(given))
        return given;
    const char *address = address_join(arena, render->block->address, GROUP_ADDRESS);
    OwnedList recorded = world_owned_at(arena, render->world, HOLDER_RECORD, address);
    const char *zone = recorded.count ? id_part(arena, recorded.items[0]->id, "zones")
                                      : id_part(arena, bastion->cluster->id, "locations");
    if (text_starts(zone, text_format(arena, "%s-", bastion->region)))
        return term_text(arena, zone);

    Reading region = lookup_region(arena, render->world, bastion->project, bastion->region);
    Strings zones = json_strings_at(arena, region.body, "zones");
    strings_sort(&zones);
    if (zones.count)
        return term_text(arena, text_last_part(zones.items[0], '/'));
    if (region.state != READ_UNREAD)
        diag_error(
            render->context->diags, render->range, "bastion-argument", "Cannot choose a zone",
            "The zones of %s could not be listed. Set \"zone\" in the block.", bastion->region);
    return render_pending(render, &type_string);
}

static void render_group(Render *render, const Bastion *bastion, Term *template)
{
    Arena *arena = render->arena;
    Term *zone = zone_of(render, bastion);
    Term *id = term_format(
        "projects/%/zones/%/instanceGroupManagers/%",
        TERMS(term_text(arena, bastion->project), zone, term_text(arena, bastion->name)));
    Draft group = part(render, &instance_group_kind, GROUP_ADDRESS, NULL);
    group.resource->body =
        json_build(arena, "{s:s, s:s, s:i, s:{s:s}}", "name", bastion->name, "baseInstanceName",
                   bastion->name, "targetSize", 1, "updatePolicy", "type", "OPPORTUNISTIC");
    draft_put(group, "instanceTemplate", template, AS_TEXT);
    draft_identify(group, id);
    draft_after(group, bastion->cluster);
    VEC_EACH(earlier, &render->result->resources)
        draft_after(group, *earlier);
    draft_finish(group);
    render_output(render, "zone", zone);
    render_output(render, "instance_group", id);
}

/*
 * The subnetwork is authorized rather than an address, since the old VM and its successor run side
 * by side. A cluster without such a list admits everyone, and starting one would shut them out.
 */
static void authorize(Render *render, const Bastion *bastion)
{
    Arena *arena = render->arena;
    Resource *cluster = bastion->cluster;
    if (!json_true_at(cluster->body, AUTHORIZED ".enabled"))
        return;
    Reading subnetwork = lookup_object(arena, render->world, &subnetwork_kind, bastion->subnetwork);
    const char *range = json_text_at(subnetwork.body, "ipCidrRange");
    json_t *blocks = json_array_at(cluster->body, AUTHORIZED ".cidrBlocks");
    if (range && json_find(blocks, "cidrBlock", range))
        return;
    Origin origin = {text_format(arena, AUTHORIZED ".cidrBlocks.%zu", json_array_size(blocks)),
                     render->block->address, .range = render->range};
    if (range)
        json_array_append(blocks, json_build(arena, "{s:s, s:s}", "cidrBlock", range, "displayName",
                                             bastion->name));
    else
        origin.unknown = render_pending(render, &type_string)->value->unknown;
    resource_trace(arena, cluster, origin);
}

void render_bastion(Render *render)
{
    Bastion bastion = {0};
    if (!bastion_read(render, &bastion)) {
        size_t count = 0;
        const Argument *given = config_resource_arguments(render->block, &count);
        for (size_t i = 0; i < count; i++)
            term_use(render_input(render, given[i].name));
        if (!render->result->unlisted)
            render_unlisted(render, term_of(render->arena, value_failed(render->arena, &type_any)));
        return;
    }
    render_account(render, &bastion);
    render_members(render, &bastion);
    render_firewall(render, &bastion);
    Term *template = render_template(render, &bastion);
    render_group(render, &bastion, template);
    authorize(render, &bastion);
    render_output(render, "name", term_text(render->arena, bastion.name));
    render_output(render, "service_account", term_text(render->arena, bastion.account));
    render_output(render, "instance_template", template);
}

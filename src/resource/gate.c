#include "resource/gate.h"

#include "resource/lookup.h"

/* What is new can take a while to be readable, so neither answer is final. */
static Poll exists(Arena *arena, World *world, const Successor *successor)
{
    const Resource *object = successor->object;
    Reading reading = lookup_live(arena, world, object);
    if (reading.state == READ_PRESENT)
        return (Poll){POLL_READY};
    return (Poll){POLL_WAITING,
                  .detail = text_format(arena, "the new %s %s%s", object->kind->noun,
                                        reading.problem ? "could not be read: " : "is not there",
                                        reading.problem ? reading.problem : "")};
}

/* A failure outranks a wait, and nothing is resized while another successor is in doubt. */
static int gravity(PollState state)
{
    static const int ranks[] = {
        [POLL_READY] = 0, [POLL_NEXT] = 1, [POLL_WAITING] = 2, [POLL_FAILED] = 3};
    return ranks[state];
}

static bool may_take_others(const Step *step)
{
    return step->verb == VERB_DELETE && step->kind->contents && !contents_are_expected(step->kind);
}

bool gate_is_needed(const Step *step)
{
    return step->successors.count || may_take_others(step);
}

/* What the plan deletes by address is gone by now, so all that is left must have been shown. */
static Poll check_contents(Arena *arena, World *world, const Step *step)
{
    Owned old = {step->kind, step->id};
    Reading reading = lookup_object(arena, world, step->kind, step->id);
    if (reading.state == READ_REFUSED)
        return (Poll){POLL_WAITING, .detail = text_format(arena, "the %s could not be read: %s",
                                                          step->kind->noun, reading.problem)};
    Contents contents = {0};
    if (reading.state == READ_PRESENT)
        step->kind->contents(arena, world, &old, reading.body, &contents);
    VEC_EACH(content, &contents)
        if (content->id && !contents_have(&step->change->collateral, content->id))
            return (Poll){
                POLL_FAILED,
                .detail = text_format(arena, "the %s would go with it, which the plan did not show",
                                      content->title)};
    return (Poll){POLL_READY};
}

Poll gate_check(Arena *arena, World *world, const Step *step, const Successor **about)
{
    Poll gravest = may_take_others(step) ? check_contents(arena, world, step) : (Poll){POLL_READY};
    VEC_EACH(successor, &step->successors) {
        const Kind *kind = successor->object->kind;
        Poll poll = (kind->takes_over ? kind->takes_over : exists)(arena, world, successor);
        if (gravity(poll.state) > gravity(gravest.state)) {
            gravest = poll;
            *about = successor;
        }
    }
    return gravest;
}

void gate_add(Arena *arena, Step *step, const Change *change, const Resource *object,
              const Owned *old)
{
    VEC_PUSH(arena, &step->successors, (Successor){change, object, owned_resource(arena, old)});
}

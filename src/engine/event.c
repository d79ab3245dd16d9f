#include "engine/event.h"

#include <string.h>

void observer_tell(const Observer *observer, EventKind kind, const Activity *activity)
{
    observer->notify(observer->context, kind, activity);
}

void observer_detail(const Observer *observer, Activity *activity, const char *detail)
{
    detail = detail ? detail : "";
    size_t length = strnlen(detail, sizeof activity->detail - 1);
    while (length > 0 && ((unsigned char)detail[length] & 0xC0) == 0x80)
        length--;
    if (strlen(activity->detail) == length && memcmp(activity->detail, detail, length) == 0)
        return;
    memcpy(activity->detail, detail, length);
    activity->detail[length] = '\0';
    observer_tell(observer, EVENT_PROGRESS, activity);
}

/* Collecting a learner's named values, and withholding its secrets. */
#include "learn/named_values.h"

#include "base/memory.h"

#include <string.h>

static bool is_withheld(const struct named_values *out, enum knower knower)
{
    return knower >= ONLY_USER && !out->reveal;
}

void publish(struct named_values *out, struct named_value value)
{
    if (out->count == MAX_NAMED_VALUES || named_values_find(out, value.name)) {
        return;
    }
    if (is_withheld(out, value.knower)) {
        value = (struct named_value){value.name, value.meaning, value.knower, .withheld = true};
    }
    out->items[out->count++] = value;
}

void publish_number(struct named_values *out, enum knower knower, const char *name, double number,
                    const char *meaning)
{
    publish(out, (struct named_value){name, meaning, knower, .number = number});
}

void publish_vector(struct named_values *out, enum knower knower, const char *name,
                    const double *numbers, size_t count, const char *meaning)
{
    if (numbers || is_withheld(out, knower)) {
        publish(out, (struct named_value){name, meaning, knower, .numbers = numbers, count});
    }
}

void publish_matrix(struct named_values *out, enum knower knower, const char *name,
                    struct points rows, const char *meaning)
{
    if (rows.x || is_withheld(out, knower)) {
        publish(out, (struct named_value){name, meaning, knower, .numbers = rows.x,
                                          rows.count * rows.d, rows.d});
    }
}

void publish_model(struct named_values *out, enum knower knower, const char *name,
                   const struct model *model, const char *meaning)
{
    if (model || is_withheld(out, knower)) {
        publish(out, (struct named_value){name, meaning, knower, .model = model});
    }
}

void publish_places(struct named_values *out, enum knower knower, const char *name,
                    const size_t *indices, size_t count, const char *meaning)
{
    double *places = publish_room(out, count);
    for (size_t i = 0; places && i < count; i++) {
        places[i] = (double)indices[i] + 1;
    }
    publish_vector(out, knower, name, places, count, meaning);
}

void publish_uses(struct named_values *out, const char *name, unsigned uses)
{
    const struct named_value *value = named_values_find(out, name);
    if (value && !value->withheld) {
        out->items[value - out->items].uses |= uses;
    }
}

double *publish_room(struct named_values *out, size_t count)
{
    struct error ignored;
    if (!out->workings || out->room_count == MAX_VALUE_ROOMS) {
        return NULL;
    }
    double *room = memory_alloc(count, sizeof *room, "a learner's workings", &ignored);
    out->rooms[out->room_count++] = room;
    return room;
}

double *publish_secret_room(struct named_values *out, size_t count)
{
    return out->reveal ? publish_room(out, count) : NULL;
}

const struct named_value *named_values_find(const struct named_values *values, const char *name)
{
    for (size_t i = 0; i < values->count; i++) {
        if (strcmp(values->items[i].name, name) == 0) {
            return &values->items[i];
        }
    }
    return NULL;
}

void named_values_free(struct named_values *values)
{
    for (size_t i = 0; i < values->room_count; i++) {
        memory_free(values->rooms[i]);
    }
    values->count = values->room_count = 0;
}

struct points named_value_rows(const struct named_value *value)
{
    if (value->numbers && value->columns > 0) {
        return (struct points){value->numbers, value->count / value->columns, value->columns};
    }
    if (value->numbers) {
        return (struct points){value->numbers, 1, value->count};
    }
    if (value->model) {
        return (struct points){value->model->w, value->model->members, value->model->d};
    }
    const bool number = !value->withheld && !value->table && !value->text;
    return (struct points){&value->number, number ? 1 : 0, 1};
}

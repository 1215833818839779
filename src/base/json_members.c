/* Writing numbers as JSON, and checking each member of an object as it is read. */
#include "base/json_members.h"

#include "base/text.h"

#include <math.h>
#include <string.h>

json_t *json_from_double(double number)
{
    if (isinf(number)) {
        return json_string(number > 0 ? "inf" : "-inf");
    }
    return isnan(number) ? json_null() : json_real(number);
}

json_t *json_from_numbers(const double *numbers, size_t count)
{
    json_t *list = json_array();
    for (size_t i = 0; i < count; i++) {
        json_array_append_new(list, json_from_double(numbers[i]));
    }
    return list;
}

json_t *json_from_matrix(const double *matrix, size_t rows, size_t columns)
{
    json_t *list = json_array();
    for (size_t i = 0; i < rows; i++) {
        json_array_append_new(list, json_from_numbers(matrix + i * columns, columns));
    }
    return list;
}

bool json_to_double(const json_t *value, double *number)
{
    const char *word = json_string_value(value);
    if (word) {
        *number = *word == '-' ? -INFINITY : INFINITY;
        return strcmp(word + (*word == '-'), "inf") == 0;
    }
    *number = json_number_value(value);
    return json_is_number(value);
}

bool json_to_numbers(const json_t *list, double *numbers, size_t count)
{
    if (!json_is_array(list) || json_array_size(list) != count) {
        return false;
    }
    for (size_t i = 0; i < count; i++) {
        const json_t *item = json_array_get(list, i);
        if (!json_is_number(item)) {
            return false;
        }
        numbers[i] = json_number_value(item);
    }
    return true;
}

bool member_refuse(const char *key, const char *wanted, struct error *err)
{
    return error_set(err, "\"%s\" is missing, or is not %s", key, wanted);
}

bool member_number(const json_t *object, const char *key, double least, double most, double *number,
                   struct error *err)
{
    if (!json_to_double(json_object_get(object, key), number) || *number < least ||
        *number > most) {
        return member_refuse(key, "a number within its range", err);
    }
    return true;
}

bool member_count(const json_t *object, const char *key, size_t most, size_t *count,
                  struct error *err)
{
    double number = 0;
    if (!member_number(object, key, 1, (double)most, &number, err)) {
        return false;
    }
    *count = (size_t)number;
    if ((double)*count != number) {
        return member_refuse(key, "a whole number", err);
    }
    return true;
}

bool member_switch(const json_t *object, const char *key, bool *value, struct error *err)
{
    const json_t *member = json_object_get(object, key);
    *value = json_is_true(member);
    if (!json_is_boolean(member)) {
        return member_refuse(key, "true or false", err);
    }
    return true;
}

bool member_choice(const json_t *object, const char *key, const char *const *words, size_t *choice,
                   struct error *err)
{
    const char *word = json_string_value(json_object_get(object, key));
    for (*choice = 0; word && words[*choice]; ++*choice) {
        if (strcmp(word, words[*choice]) == 0) {
            return true;
        }
    }
    struct text wanted = {0};
    text_add_list(&wanted, words, "or");
    member_refuse(key, text_string(&wanted), err);
    text_free(&wanted);
    return false;
}

const char *member_string(const json_t *object, const char *key, struct error *err)
{
    const char *string = json_string_value(json_object_get(object, key));
    if (!string) {
        member_refuse(key, "a string", err);
    }
    return string;
}

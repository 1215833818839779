/* Joining and formatting lists. */
#include "lang/value/lists.h"

#include "lang/syntax/input.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* Checks that `parts` can be joined, and sets the kind, role, count and width of the result in
 * `whole`, which gets no items. */
static bool plan_join(struct value *const *parts, size_t count, struct value *whole,
                      struct error *err)
{
    unsigned kinds = 0;
    bool truths = count > 0;
    for (size_t p = 0; p < count; p++) {
        if (parts[p]->kind & VALUE_ITEMLESS) {
            return error_set(err, "a list holds numbers or strings, not %s",
                             value_noun(parts[p]).text);
        }
        kinds |= parts[p]->count > 0 ? parts[p]->kind : 0;
        truths = truths && (parts[p]->count == 0 || parts[p]->role == ROLE_TRUTHS);
        whole->count += parts[p]->count;
        whole->width = whole->width > 0 ? whole->width : parts[p]->width;
    }
    if ((kinds & VALUE_TEXTS) && (kinds != VALUE_TEXTS || whole->width > 0)) {
        return error_set(err, "a list holds numbers or strings, not both");
    }
    for (size_t p = 0; whole->width > 0 && p < count; p++) {
        const size_t width = parts[p]->width > 0 ? parts[p]->width : parts[p]->count;
        if (width > 0 && width != whole->width) {
            return error_set(err, "%s cannot be joined to rows of %zu", value_noun(parts[p]).text,
                             whole->width);
        }
    }
    if (kinds == VALUE_TEXTS) {
        whole->kind = VALUE_TEXTS;
    } else {
        whole->kind = whole->width > 0 ? VALUE_MATRIX : VALUE_NUMBERS;
    }
    whole->role = truths && whole->count > 0 ? ROLE_TRUTHS : ROLE_PLAIN;
    return true;
}

/* Copies the items of `parts` into `list`, after the `filled` items that it has. */
static bool copy_parts(struct value *list, size_t filled, struct value *const *parts, size_t count,
                       struct error *err)
{
    for (size_t p = 0; p < count; p++) {
        if (list->numbers && parts[p]->numbers) {
            memcpy(list->numbers + filled, parts[p]->numbers, parts[p]->count * sizeof(double));
            filled += parts[p]->count;
            continue;
        }
        for (size_t i = 0; i < parts[p]->count; i++) {
            if (!value_copy_item(list, filled++, parts[p], i, err)) {
                return false;
            }
        }
    }
    return true;
}

struct value *list_join(struct value *const *parts, size_t count, bool extends, struct error *err)
{
    struct value whole = {0};
    if (!plan_join(parts, count, &whole, err)) {
        return NULL;
    }
    struct value *list;
    size_t kept = 0; /* the items that are in place already */
    if (extends && parts[0]->kind == whole.kind && parts[0]->storage == STORAGE_COUNTED) {
        kept = parts[0]->count;
        if (!value_grow(parts[0], whole.count, err)) {
            return NULL;
        }
        list = value_retain(parts[0]);
        parts++;
        count--;
    } else if (whole.kind == VALUE_TEXTS) {
        list = value_list(VALUE_TEXTS, whole.count, err);
    } else {
        list = value_blank(whole.count, whole.width, err);
    }
    if (!list) {
        return NULL;
    }
    if (!copy_parts(list, kept, parts, count, err)) {
        value_shorten(list, kept);
        value_release(list);
        return NULL;
    }
    list->role = whole.role;
    return list;
}

/* Adds item `index` of `list` by `format`, which it turns into a printf pattern. That is safe
 * because the parser lets through only flags, a width and a precision before the letter. */
static void format_item(const struct value *list, size_t index, const char *format,
                        struct text *out)
{
    const int flags = (int)strlen(format) - 1;
    const char letter = format[flags];
    struct text pattern = {0};
    if (letter != 's' && isnan(list->numbers[index])) {
        /* A missing number has no sign and no unit, so only the width applies. */
        const size_t signs = strspn(format, "-+0 ");
        const int width = (int)strtol(format + signs, NULL, 10);
        text_printf(out, "%*s", memchr(format, '-', signs) ? -width : width, "nan");
        return;
    }
    if (letter == 's') {
        struct text item = {0};
        value_write_item(list, index, &item);
        const size_t signs = strspn(format, "-+0");
        text_printf(&pattern, "%%%s%s", format[0] == '-' ? "-" : "", format + signs);
        text_printf(out, text_string(&pattern), text_string(&item));
        text_free(&item);
    } else if (letter == 'd') {
        text_printf(&pattern, "%%%.*s.0f", (int)strcspn(format, ".d"), format);
        text_printf(out, text_string(&pattern), round(list->numbers[index]) + 0.0);
    } else if (letter == '%') {
        text_printf(&pattern, "%%%.*s%sf%%%%", flags, format, strchr(format, '.') ? "" : ".0");
        text_printf(out, text_string(&pattern), 100 * list->numbers[index]);
    } else {
        text_printf(&pattern, "%%%s", format);
        text_printf(out, text_string(&pattern), list->numbers[index]);
    }
    text_free(&pattern);
}

bool list_format(const struct value *list, const char *format, struct text *out, struct error *err)
{
    if (list->kind == VALUE_FUNCTION) {
        text_add(out, list->function);
        return true;
    }
    if (list->kind & VALUE_OBJECT) {
        return error_set(err, "%s cannot be put in a string; use one of its fields",
                         value_noun(list).text);
    }
    if (format && list->kind == VALUE_TEXTS && !strchr(format, 's')) {
        return error_set(err, "the format %s is for numbers, not for %s", format,
                         value_noun(list).text);
    }
    for (size_t i = 0; i < list->count && out->length <= LINE_MAX_BYTES; i++) {
        text_add(out, i > 0 ? " " : "");
        if (format) {
            format_item(list, i, format, out);
        } else {
            value_write_item(list, i, out);
        }
    }
    if (out->length > LINE_MAX_BYTES) {
        return error_set(err, "this string would be too long: the limit is 1 MB");
    }
    return true;
}

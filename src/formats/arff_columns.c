/* Choosing the attributes of an ARFF file that become columns. */
#include "formats/arff_columns.h"

#include "base/ascii.h"
#include "base/memory.h"
#include "formats/reader/columns.h"

#include <stdio.h>
#include <stdlib.h>

struct attribute *attributes_add(struct attributes *list, const struct field *name,
                                 enum attribute_type type, struct error *err)
{
    if (list->count == list->capacity) {
        const size_t capacity = list->capacity + list->capacity / 2 + 64;
        struct attribute *all =
            memory_resize(list->all, capacity, sizeof *all, "the attributes", err);
        if (!all) {
            return NULL;
        }
        list->all = all;
        list->capacity = capacity;
    }
    struct attribute *added = &list->all[list->count++];
    *added = (struct attribute){.type = type};
    return words_add(&list->names, name->text, name->length, &added->name, err) ? added : NULL;
}

/* Returns the first attribute that is called `name`, or else the first that is so in another letter
 * case, or else NULL. */
static struct attribute *find(const struct attributes *list, const char *name)
{
    uint32_t code = words_find(&list->names, name, strlen(name));
    for (uint32_t i = 0; code == WORD_MISSING && i < list->names.count; i++) {
        code = ascii_same(words_at(&list->names, i), name) ? i : code;
    }
    /* Codes are given in order, so an attribute is at its code or, if names repeat, after it. */
    for (size_t i = code; i < list->count; i++) {
        if (list->all[i].name == code) {
            return &list->all[i];
        }
    }
    return NULL;
}

/* Returns the attribute that has one of the usual names of a label, or NULL. */
static struct attribute *find_usual_label(const struct attributes *list)
{
    struct attribute *label = NULL;
    for (const char *const *name = label_names; *name && !label; name++) {
        label = find(list, *name);
    }
    return label;
}

/* Keeps the attributes that `named` lists. It is NULL if the option was not given. */
static bool keep_named(struct attributes *list, const struct setting *named, const char *file,
                       struct error *err)
{
    for (size_t i = 0; named && i < named->count; i++) {
        const char *word = named->words[i];
        struct attribute *attribute = find(list, word);
        if (!attribute) {
            const bool number = word[strspn(word, "0123456789")] == '\0';
            return error_blame(err, named->spec->name, "'%s' has no attribute called '%s'%s", file,
                               excerpt_of(word).text,
                               number ? ", and here columns go by name and not by number" : "");
        }
        attribute->kept = true;
    }
    return true;
}

/* Keeps the attributes that the columns of an earlier file came from. */
static void keep_like(struct attributes *list, const struct recipe *like)
{
    for (size_t i = like->rules.hash; i < like->width; i++) {
        struct attribute *attribute = find(list, like->columns[i].name);
        if (!attribute && i == like->label_column) {
            attribute = find_usual_label(list);
        }
        if (attribute) {
            attribute->kept = true;
        }
    }
}

/* Keeps the label and, unless attributes are hashed, those that the options name. */
static bool keep_some(struct attributes *list, const struct reader *reader, struct error *err)
{
    const struct read_request *request = reader->request;
    const char *file = reader->source.name;
    if (request->like) {
        keep_like(list, request->like);
        return true;
    }
    if (!request->label) {
        struct attribute *label = find_usual_label(list);
        (label ? label : &list->all[list->count - 1])->kept = true;
    }
    if (!keep_named(list, request->label, file, err)) {
        return false;
    }
    if (reader->contents->rules.hash > 0) {
        return true;
    }
    if (!request->keep) {
        return error_set(err,
                         "'%s' has %s attributes, which is past the limit of %s features; "
                         "hash=1000 folds them into 1,000 features%s",
                         file, format_count(list->count).text, format_count(MAX_FEATURES).text,
                         request->verbatim ? "" : ", and keep= takes some of them by name");
    }
    reader->contents->rules.selected = true;
    return keep_named(list, request->keep, file, err) &&
           keep_named(list, request->drop, file, err) &&
           keep_named(list, settings_find(request->settings, read_option_text.name), file, err);
}

/* Adds the column of `attribute`, which takes over its declared values. */
static bool add_column(struct attributes *list, struct attribute *attribute, struct reader *reader,
                       struct error *err)
{
    struct table *table = reader->contents->table;
    const char *name = words_at(&list->names, attribute->name);
    if (!reader_add_column(reader, name, strlen(name),
                           attribute->type == ATTRIBUTE_NUMERIC ? COLUMN_NUMBER : COLUMN_TEXT,
                           err)) {
        return false;
    }
    table->columns[table->width - 1].words = attribute->values;
    attribute->values = (struct words){0};
    attribute->intake = &list->intakes[list->kept_count];
    *attribute->intake = (struct intake){.column = table->width - 1, .point = '.'};
    list->kept[list->kept_count++] = (size_t)(attribute - list->all);
    return true;
}

bool attributes_make_columns(struct attributes *list, struct reader *reader, struct error *err)
{
    struct contents *contents = reader->contents;
    const size_t buckets = contents->rules.hash;
    const bool all = buckets == 0 && list->count <= READER_MAX_COLUMNS;
    bool ok = all || keep_some(list, reader, err);
    for (size_t i = 0; ok && i < buckets; i++) {
        char name[32];
        snprintf(name, sizeof name, "h%zu", i + 1);
        ok = reader_add_column(reader, name, strlen(name), COLUMN_NUMBER, err);
    }
    list->intakes = xcalloc(size_min(list->count, READER_MAX_COLUMNS), sizeof *list->intakes);
    list->kept = xcalloc(size_min(list->count, READER_MAX_COLUMNS), sizeof *list->kept);
    for (size_t i = 0; ok && i < list->count; i++) {
        if (all || list->all[i].kept) {
            ok = add_column(list, &list->all[i], reader, err);
        }
    }
    if (buckets > 0) {
        text_printf(&contents->form, ", %s attributes hashed into %s column%s",
                    format_count(list->count - list->kept_count).text, format_count(buckets).text,
                    plural(buckets));
    } else if (!all) {
        text_printf(&contents->form, ", only %s of its %s attributes",
                    format_count(list->kept_count).text, format_count(list->count).text);
    }
    return ok;
}

/* Continues the 64-bit FNV-1a `hash` over the bytes of `text`. */
static uint64_t hash_on(uint64_t hash, const char *text)
{
    for (; *text; text++) {
        hash = (hash ^ (unsigned char)*text) * 0x100000001b3U;
    }
    return hash;
}

/* The index comes from the name, since two files of word counts seldom list their words in one
 * order. x7 has the index 7, so that a LIBSVM file and its copy in ARFF fold alike. */
uint64_t attribute_index(const char *name, const char *value)
{
    if (!value && is_sparse_name(name)) {
        return strtoull(name + 1, NULL, 10);
    }
    const uint64_t hash = hash_on(0xcbf29ce484222325U, name);
    return value ? hash_on(hash_on(hash, "="), value) : hash;
}

void attributes_free(struct attributes *list)
{
    for (size_t i = 0; i < list->count; i++) {
        words_free(&list->all[i].values);
    }
    memory_free(list->all);
    words_free(&list->names);
    free(list->intakes);
    free(list->kept);
}

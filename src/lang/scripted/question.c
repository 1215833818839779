/* Reading the arguments of an `ask`, and computing its function for each user. */
#include "lang/scripted/question.h"

#include "base/memory.h"
#include "lang/machine/calls.h"
#include "lang/scripted/device.h"
#include "numeric/vector.h"

#include <stdlib.h>

/* The function's first two arguments are the user's x and y. */
enum { ARGUMENT_Y = 1, ROW_ARGUMENTS = 2 };

/* Opens `device` for the question's function, on rows of `d` features. The caller closes it even
 * after a failure. A value counts its references on one thread only, so each device gets values of
 * its own, which borrow the numbers that the server sent. */
static bool open_device(struct device *device, const struct script_question *question, size_t d,
                        struct error *err)
{
    device_open(device, question->library, question->function, d);
    device->arguments[device->argument_count++] = operand_number(0);
    for (size_t i = 0; i < question->sent_count; i++) {
        struct operand sent = question->sent[i];
        if (sent.kind == OPERAND_VALUE) {
            const struct value *value = sent.value;
            if (!(value->kind & VALUE_ARRAY)) {
                sent = operand_take(value_copy(value, err));
            } else {
                sent = operand_take(value_lent(value->numbers, value->count, value->width, NULL));
            }
            if (sent.kind != OPERAND_VALUE) {
                return false;
            }
            sent.value->role = value->role;
        }
        device->arguments[device->argument_count++] = sent;
    }
    return true;
}

/* Computes the function for each of `rows`, into `z`. A user's draws depend on that user's number
 * alone, and the first row is user `first_user`. A user whose device fails has the value 0. */
static void answer(const struct row_map *map, const struct rows *rows, size_t first_user, double *z,
                   struct error *failure)
{
    const struct script_question *question = (const struct script_question *)map;
    struct device device;
    struct error err;
    vector_zero(z, rows->count * map->d);
    bool going = failure->kind != ERROR_INTERRUPTED;
    if (!open_device(&device, question, rows->d, &err)) {
        device_note_failure(failure, &err);
        going = false;
    }
    for (size_t i = 0; going && i < rows->count; i++) {
        draws_open(&device.draws, &question->key, first_user + i);
        device.arguments[ARGUMENT_Y].number = rows->y[i];
        if (!device_compute(&device, rows_at(rows, i), z + i * map->d, map->d, &err)) {
            going = device_note_failure(failure, &err);
        }
    }
    device_close(&device);
}

/* Calls the function on the first `count` of `rows`, each with both labels. The first result sets
 * question->map and question->width, and every other must be as long. */
static bool try_on_rows(struct script_question *question, struct device *device, struct points rows,
                        size_t count, struct error *err)
{
    static const struct random_key key; /* no user draws from it, so it need not be secret */
    const char *name = question->function->name.text;
    for (size_t i = 0; i < 2 * count; i++) {
        struct device_result result;
        draws_open(&device->draws, &key, i);
        device->arguments[ARGUMENT_Y].number = i % 2 == 0 ? 1 : -1;
        if (!device_call(device, points_at(&rows, i / 2), &result, err)) {
            return false;
        }
        if (result.count > MAX_FEATURES) {
            return error_set(err, "%.60s returns %s numbers, and the limit on a report is 10,000",
                             name, format_count(result.count).text);
        }
        if (i == 0) {
            question->map = (struct row_map){result.count, .try_apply = answer};
            question->width = result.width;
        } else if (result.count != question->map.d) {
            return error_set(err, "%.60s must return %zu number%s for every user, not %zu", name,
                             question->map.d, plural(question->map.d), result.count);
        }
    }
    return true;
}

/* Rehearses the question on the first public rows, or on a made-up row if there is none. A learner
 * may ask a million times, so an `ask` of few users that is not the `first` takes few rows. */
static bool rehearse(struct script_question *question, struct points public, bool first,
                     struct error *err)
{
    enum { MOST_ROWS = 64, USERS_PER_ROW = 32 };
    double *made_up = xcalloc(public.d, sizeof *made_up);
    for (size_t j = 0; j < public.d; j++) {
        made_up[j] = 1 / sqrt((double)public.d);
    }
    const struct points rows = public.count > 0 ? public : (struct points){made_up, 1, public.d};
    size_t count = size_min(rows.count, MOST_ROWS);
    if (!first) {
        count = size_min(count, size_groups(question->users, USERS_PER_ROW));
    }
    struct device device;
    bool ok = open_device(&device, question, rows.d, err);
    if (ok) {
        ok = try_on_rows(question, &device, rows, count, err);
    }
    device_close(&device);
    free(made_up);
    return ok;
}

/* Fills in the count of users, the function and the arguments to send, and checks them. */
static bool read_ask(struct script_question *question, const struct machine *machine,
                     struct error *err)
{
    const struct instruction *ask = question->ask;
    struct operand *operands = machine_operands(machine);
    struct value room;
    if (!value_need_count(operand_view(&operands[0], &room), "the count of users to ask",
                          &question->users, err)) {
        return false;
    }
    if (question->users == 0) {
        error_set(err, "ask needs at least one user, and this count is 0");
        return false;
    }
    const struct callee callee = callee_of(machine, ask);
    question->function = callee.routine;
    if (!question->function) {
        error_set(err, "ask takes a function of your own, and there is none called '%.60s'",
                  callee.name.text);
        return false;
    }
    const struct arguments given = {operands + 1, ask->takes - 1, ask->named, ROW_ARGUMENTS};
    struct operand all[MOST_PARAMETERS];
    if (!arguments_arrange(given, question->function, all, err)) {
        return error_append(err, "; ask gives it x and y, and then what follows the count");
    }
    for (size_t i = ROW_ARGUMENTS; i < question->function->definition->parameter_count; i++) {
        question->sent[question->sent_count++] = operand_retain(all[i]);
    }
    return true;
}

struct script_question *question_new(const struct machine *machine, struct points public,
                                     const struct random_key *key, bool first, struct error *err)
{
    struct script_question *question = xcalloc(1, sizeof *question);
    question->ask = machine_instruction(machine, machine->frame_count - 1);
    question->library = machine_library(machine);
    question->key = *key;
    if (!read_ask(question, machine, err) || !rehearse(question, public, first, err)) {
        question_free(question);
        return NULL;
    }
    return question;
}

void question_free(struct script_question *question)
{
    for (size_t i = 0; question && i < question->sent_count; i++) {
        operand_release(question->sent[i]);
    }
    free(question);
}

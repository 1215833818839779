/* The options that give the commands of an earlier session their earlier defaults. */
#include "lang/interp/migrate.h"

#include "base/memory.h"
#include "lang/command/command.h"
#include "lang/command/vocabulary.h"
#include "lang/interp/later_use.h"
#include "lang/session/state.h"
#include "learn/central/class.h"
#include "learn/option_rules.h"
#include "learn/registry.h"

#include <stdlib.h>
#include <string.h>

/* What is being migrated: one command, or one trial of a sweep. */
struct situation {
    const struct call *call;      /* NULL for a trial */
    struct option_context method; /* its type is NULL unless exactly one method is to run */
    const struct dataset *data;   /* NULL if the command names none, as `audit` does */
};

static bool is_regression(const struct situation *situation)
{
    return situation->method.task == TASK_REGRESS;
}

static bool has_no_logistic_loss(const struct situation *situation)
{
    const char *loss = settings_word(situation->method.settings, &class_option_loss);
    return loss ? strcmp(loss, "logistic") != 0 : is_regression(situation);
}

static bool chose_stumps(const struct situation *situation)
{
    const struct option_context *method = &situation->method;
    const struct learner_setup setup = {
        .type = method->type, .settings = method->settings, .task = method->task, .d = method->d};
    return class_type_asked(&setup) == &class_stump;
}

static bool audits_labels(const struct situation *situation)
{
    const struct learner_type *type = situation->method.type;
    return (type == &learner_ftpl || type == &learner_cover) && !is_regression(situation);
}

static bool noise_is_read(const struct situation *situation)
{
    return situation->call && situation->data && !is_regression(situation) &&
           later_line_reads(situation->call, VALUE_RUN, OPTION_CHOICES("weight", "random_label"));
}

static bool true_rows_are_read(const struct situation *situation)
{
    return !situation->data->generator &&
           later_line_reads(situation->call, VALUE_TABLE, OPTION_CHOICES("z#"));
}

/* One step of the migration: `owner` is given key=value where that option applies, is not given
 * already, and `needed` holds. */
struct step {
    const char *owner; /* a command, or a built-in method */
    const char *key, *value;
    bool (*needed)(const struct situation *situation); /* NULL for always */
    const char *warning;                               /* what the step costs, or NULL */
};

/* A step sees the options that the steps above it gave. No step may bring back a privacy fault: the
 * rounding of noise and the accounting are always today's. */
static const struct step steps[] = {
    {"ftpl", "noise", "laplace", NULL, NULL},
    {"ftpl", "class", "stump", chose_stumps, NULL},
    {"ftpl", "reveal", "yes", noise_is_read,
     "a later line reads ftpl's weights or random labels, so this run is given reveal=yes, and has "
     "no guarantee. They are its noise, and it was a fault that they were shown under one"},
    {"ftrl", "loss", "squared", is_regression, NULL},
    {"ftrl", "bound", "1", has_no_logistic_loss, NULL},
    {"erm", "bound", "1", has_no_logistic_loss, NULL},
    {"selftrain", "degree", "3", NULL, NULL},
    {"selftrain", "sign", "trained", NULL, NULL},
    {"solve", "beta", "0.5", NULL, NULL},
    {"audit", "pair", "plain", audits_labels,
     "this audit is given pair=plain, which it played when it was saved. That pair can miss a "
     "leak, so run the audit again without it before you trust its verdict"},
    {"randomize", "reveal", "yes", true_rows_are_read,
     "a later line reads the z columns, so this command is given reveal=yes, and has no guarantee. "
     "They are the true rows, and it was a fault that they were shown under one"},
};

static bool put_step(const struct step *step, const struct option_spec *spec,
                     struct settings *settings, struct error *err)
{
    if (option_is_numeric(spec)) {
        return settings_put_number(settings, spec, strtod(step->value, NULL), err);
    }
    return settings_put_word(settings, spec, step->value, err);
}

/* Returns the option that `step` sets, if the step is the method's and applies to it; or NULL. */
static const struct option_spec *option_of_method(const struct step *step,
                                                  const struct option_context *method)
{
    if (!method->type || method->type != learner_built_in(step->owner)) {
        return NULL;
    }
    const struct option_spec *spec = option_find(method->type->options, step->key);
    return option_applies(method, spec) ? spec : NULL;
}

static bool is_due(const struct step *step, const struct option_spec *spec,
                   const struct settings *settings, const struct situation *situation)
{
    return spec && !settings_has(settings, spec) && (!step->needed || step->needed(situation));
}

bool migrate_trial(const struct learner_type *type, const struct dataset *data,
                   struct settings *settings, struct error *err)
{
    const struct situation situation = {.method = {type, settings, data->task, data->d}};
    for (const struct step *step = steps; step < steps + COUNT_OF(steps); step++) {
        const struct option_spec *spec = option_of_method(step, &situation.method);
        if (is_due(step, spec, settings, &situation) && !put_step(step, spec, settings, err)) {
            return false;
        }
    }
    return true;
}

/* Fills in the task and the d of an audit, and the options that an audit gives its method. */
static bool describe_audit(struct call *call, struct option_context *method, struct error *err)
{
    const struct setting *task = settings_find(&call->settings, "task");
    const struct setting *d = settings_find(&call->settings, "d");
    method->task = task && strcmp(task->words[0], "regress") == 0 ? TASK_REGRESS : TASK_CLASSIFY;
    method->d = d ? (size_t)d->numbers[0] : 1;
    if (!method->type || !method->type->audit_options) {
        return true;
    }
    return method->type->audit_options(&call->subject_settings, method->task, err);
}

/* Finds the method and the data of `call`. A sweep's methods are left to migrate_trial. */
static bool describe_call(struct call *call, struct situation *situation, struct error *err)
{
    *situation = (struct situation){.call = call, .method.settings = &call->subject_settings};
    const bool is_audit = strcmp(call->command->name, "audit") == 0;
    for (size_t i = 0; i < call->argument_count; i++) {
        const struct argument *argument = &call->arguments[i];
        const struct word_spec *word = &call->command->words[argument->word];
        struct error unknown;
        if (argument->value && argument->value->kind == VALUE_DATA) {
            situation->data = argument->value->data;
            situation->method.task = situation->data->task;
            situation->method.d = situation->data->d;
        } else if (word->type == WORD_SUBJECT && call->command->further == FURTHER_SETTINGS &&
                   (word->catalog == &catalog_learners || is_audit)) {
            situation->method.type = learner_find(argument->text, &unknown);
        }
    }
    if (is_audit) {
        return describe_audit(call, &situation->method, err);
    }
    return true;
}

bool migrate_call(struct call *call, struct text *added, struct error *err)
{
    const struct command *command = call->command;
    struct situation situation;
    if (!describe_call(call, &situation, err)) {
        return false;
    }
    for (const struct step *step = steps; step < steps + COUNT_OF(steps); step++) {
        const struct option_spec *spec = option_of_method(step, &situation.method);
        struct settings *settings = &call->subject_settings;
        if (strcmp(step->owner, command->name) == 0) {
            spec = option_find(command->options, step->key);
            settings = &call->settings;
        }
        if (!is_due(step, spec, settings, &situation)) {
            continue;
        }
        if (!put_step(step, spec, settings, err)) {
            return false;
        }
        if (command->further == FURTHER_SWEPT) { /* a method may have an option of the same name */
            text_printf(added, " %s.%s=%s", command->name, step->key, step->value);
        } else {
            text_printf(added, " %s=%s", step->key, step->value);
        }
        if (step->warning) {
            call_warn(call, "%s", step->warning);
        }
    }
    return true;
}

void migrate_record(struct call *call, const struct text *added)
{
    const struct span text = call->statement->span;
    if (added->length > 0 && call->session->loops == 0 && !call->replay && !call->found) {
        call_replay(call, "%.*s%s", (int)text.length, text.start, text_string(added));
    }
}

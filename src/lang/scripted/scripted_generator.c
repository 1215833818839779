/* A generator that is written in the language. One call of the script gives one row.
 *
 * Each call runs on a machine that is sealed off from the session, with draws that the row's number
 * addresses. So the rows are independent, and do not depend on the thread that draws them.
 *
 * The number of features, the kind of label and the true rule are read from trial rows. Those have
 * a fixed key of their own and are thrown away, so nothing is chosen from a private row. */
#include "lang/scripted/scripted_generator.h"

#include "base/memory.h"
#include "data/models/common.h"
#include "lang/machine/backtrace.h"
#include "lang/machine/dispatch.h"

#include <stdlib.h>

enum { TRIAL_ROWS = 200 };

/* Up to this size, the squared length of a row cannot overflow. */
static const double LARGEST = 1e100;

const struct option_spec *const scripted_generator_sizes[] = {GENERATOR_SIZES, NULL};

/* A scripted generator with values for its parameters. */
struct script_law {
    struct law law;
    double arguments[MOST_PARAMETERS];
    bool has_d;  /* d is a parameter; otherwise the first trial row gives the number of features */
    bool zeros;  /* a class of 0 stands for -1; this is false once a trial row has had -1 */
    double *w;   /* the script's true rule, or NULL if it has none */
    size_t slot; /* of w among the script's locals, or SIZE_MAX */
};

/* A machine that calls the script, on one thread. It must not be moved once it is open. */
struct drawer {
    const struct script_law *law;
    const struct routine *routine;
    struct machine machine;
    struct draws draws;
    struct operand direction;
};

/* What one call gave. The numbers stay the drawer's, and are valid until its next call. */
struct drawn_row {
    const double *x;
    size_t d;
    double y;
};

/* Opens `drawer`, which borrows `direction`. The caller closes it with drawer_close. */
static void drawer_open(struct drawer *drawer, const struct script_law *self,
                        const double *direction)
{
    const struct sources *sources =
        &((const struct scripted_generator *)self->law.generator)->sources;
    *drawer = (struct drawer){
        .law = self,
        .routine = sources->routines[0],
        .machine = {.around = {.library = sources->library, .draws = &drawer->draws}},
        .direction = operand_take(self->has_d ? value_lent(direction, self->law.d, 0, NULL) : NULL),
    };
}

static void drawer_close(struct drawer *drawer)
{
    machine_free(&drawer->machine);
    operand_release(drawer->direction);
}

/* Fails unless the `d` features and the label in `numbers` are all finite, and not huge. */
static bool check_sizes(const double *numbers, size_t d, struct error *err)
{
    for (size_t j = 0; j <= d; j++) {
        if (fabs(numbers[j]) <= LARGEST) {
            continue;
        }
        if (j < d) {
            error_set(err, "feature %zu of a row is ", j + 1);
        } else {
            error_set(err, "the label of a row is ");
        }
        return error_append(err, "%s, and a generator must give finite numbers%s",
                            isnan(numbers[j]) ? "missing" : format_number(numbers[j], 4).text,
                            isfinite(numbers[j]) ? " of size 1e100 at most" : "");
    }
    return true;
}

/* Calls the script for row `number` of those that `key` names. The row must have `d` features, or
 * any number of them if `d` is 0. */
static bool drawer_call(struct drawer *drawer, const struct random_key *key, size_t number,
                        bool public, size_t d, struct drawn_row *row, struct error *err)
{
    const size_t count = drawer->routine->definition->parameter_count;
    struct operand locals[MOST_PARAMETERS + ROW_GIVEN_COUNT];
    for (size_t i = 0; i < count; i++) {
        locals[i] = operand_number(drawer->law->arguments[i]);
    }
    locals[count + ROW_GIVEN_PUBLIC] = operand_truth(public);
    locals[count + ROW_GIVEN_DIRECTION] = operand_retain(drawer->direction);
    draws_open(&drawer->draws, key, number);
    machine_start_call(&drawer->machine, drawer->routine, locals, count + ROW_GIVEN_COUNT);
    if (machine_run(&drawer->machine, err) != MACHINE_DONE) {
        const struct instruction *failed = machine_instruction(&drawer->machine, 0);
        if (failed->opcode == OP_LOCAL && failed->slot == count + ROW_GIVEN_DIRECTION) {
            error_append(err, "; for a direction, a generator needs d among its options");
        }
        return false;
    }
    struct value room;
    const struct value *value = operand_view(&drawer->machine.result, &room);
    if (value->kind != VALUE_NUMBERS || value->count < 2) {
        error_set(err,
                  "a generator returns a row's features and then its label, as in 'return "
                  "x, y', and this is %s",
                  value_noun(value).text);
        return false;
    }
    *row = (struct drawn_row){value->numbers, value->count - 1, value->numbers[value->count - 1]};
    if (d > 0 && row->d != d) {
        error_set(err,
                  "%s %zu, so a row is %zu feature%s and then its label, but this returns "
                  "%zu numbers",
                  drawer->law->has_d ? "d is" : "the first row makes d", d, d, plural(d),
                  value->count);
        return false;
    }
    if (row->d > MAX_FEATURES) {
        return error_set(err, "this row has too many features: the limit is %s",
                         format_count(MAX_FEATURES).text);
    }
    return check_sizes(row->x, row->d, err);
}

/* Sets `*w` to the numbers that the last call left in the script's variable w, or to NULL if the
 * call did not set w. Fails unless they can be the weights of a rule. */
static bool read_rule(const struct drawer *drawer, const double **w, struct error *err)
{
    const size_t slot = drawer->law->slot, d = drawer->law->law.d;
    *w = NULL;
    if (slot == SIZE_MAX || drawer->machine.stack[slot].kind == OPERAND_NONE) {
        return true;
    }
    struct value room;
    const struct value *value = operand_view(&drawer->machine.stack[slot], &room);
    if (value->kind != VALUE_NUMBERS || value->count != d) {
        return error_set(err,
                         "w is the true rule, so it needs %zu weight%s, one for each feature, but "
                         "it is %s; give anything else another name",
                         d, plural(d), value_noun(value).text);
    }
    *w = value->numbers;
    return true;
}

/* Reads the trial rows, for the number of features and the kind of label. Labels are classes if all
 * are -1, 0 or 1. */
static bool read_trial_rows(struct script_law *self, struct drawer *drawer,
                            const struct random_key *key, struct error *err)
{
    bool classes = true;
    self->zeros = true;
    size_t d = self->has_d ? self->law.d : 0;
    for (size_t i = 0; i < TRIAL_ROWS; i++) {
        struct drawn_row row = {0};
        if (!drawer_call(drawer, key, i, false, d, &row, err)) {
            return false;
        }
        d = row.d;
        classes = classes && (fabs(row.y) == 1 || row.y == 0);
        self->zeros = self->zeros && row.y != -1;
    }
    self->law.d = d;
    self->law.task = classes ? TASK_CLASSIFY : TASK_REGRESS;
    return true;
}

static struct random_key trial_key(const char *purpose)
{
    const struct random_key root = random_key_from_seed(0);
    return random_key_derive(&root, purpose, 0);
}

/* Stores the values of the script's parameters, and finds its variable w. */
static bool read_parameters(struct script_law *self, const struct settings *settings,
                            struct error *err)
{
    const struct scripted_generator *type = (const struct scripted_generator *)self->law.generator;
    const struct routine *routine = type->sources.routines[0];
    const size_t count = routine->definition->parameter_count;
    for (size_t i = 0; i < count; i++) {
        self->arguments[i] = settings_number(settings, &type->parameters[i]);
        self->has_d |= strcmp(type->parameters[i].name, generator_option_d.name) == 0;
        if (!option_check_number(&type->parameters[i], &self->arguments[i], err)) {
            return false;
        }
    }
    self->slot = SIZE_MAX;
    for (size_t i = count; i < routine->code.local_count; i++) {
        if (strcmp(routine->code.locals[i], "w") == 0) {
            self->slot = i;
        }
    }
    return true;
}

static bool prepare(struct law *law, const struct settings *settings, struct error *err)
{
    struct script_law *self = (struct script_law *)law;
    if (!read_parameters(self, settings, err)) {
        return false;
    }
    const struct random_key direction_key = trial_key("trial direction");
    const struct random_key key = trial_key("trial rows");
    double *direction = xcalloc(law->d, sizeof *direction);
    random_normals(&direction_key, 0, 0, law->d, direction);
    vector_normalise(direction, law->d);
    struct drawer drawer;
    drawer_open(&drawer, self, direction);
    const bool ok = read_trial_rows(self, &drawer, &key, err);
    if (!ok) {
        backtrace_write(&drawer.machine, err);
    }
    drawer_close(&drawer);
    free(direction);
    law->overlap = NAN;
    if (ok && law->task == TASK_REGRESS && law->flip > 0) {
        return error_blame(err, "flip", "flip= needs two classes, and %s gives real labels",
                           law->generator->name);
    }
    return ok;
}

static double score_plainly(const struct model *model, const double *x)
{
    return vector_dot(model->w, x, model->d);
}

static void describe_plainly(const struct model *model, const char *const *names, struct text *out)
{
    text_add(out, "linear: ");
    describe_weights(model->w, model->d, names, out);
}

/* The true rule behind real labels is ⟨w,x⟩. Unlike a learner's linear model, it clips no row. */
static const struct model_type plain_linear = {
    .name = "linear",
    .score = score_plainly,
    .describe = describe_plainly,
    .vectors = VECTORS_ONE,
    .regresses = true,
};

/* Keeps a copy of the w that a trial row sets, now that the data set's direction is known. */
static bool keep_rule(struct script_law *self, struct drawer *drawer, struct error *err)
{
    const struct random_key key = trial_key("trial rows");
    const size_t d = self->law.d;
    struct drawn_row row;
    const double *w = NULL;
    if (!drawer_call(drawer, &key, 0, false, d, &row, err) || !read_rule(drawer, &w, err)) {
        return false;
    }
    if (!w) {
        return true;
    }
    const double length = vector_norm(w, d);
    if (!vector_is_finite(w, d) || length > LARGEST) {
        return error_set(err, "w is the true rule, and its weights must be finite");
    }
    if (length == 0 && self->law.task == TASK_CLASSIFY) {
        return error_set(err, "w is the true rule, and it cannot be all zeros");
    }
    self->w = xcalloc(d, sizeof *self->w);
    vector_copy(self->w, w, d);
    return true;
}

static bool aim(struct law *law, struct error *err)
{
    struct script_law *self = (struct script_law *)law;
    struct drawer drawer;
    drawer_open(&drawer, self, law->truth);
    const bool ok = keep_rule(self, &drawer, err);
    if (!ok) {
        backtrace_write(&drawer.machine, err);
    }
    drawer_close(&drawer);
    return ok;
}

static bool state_rule(const struct law *law, struct model *rule, struct error *err)
{
    const double *w = ((const struct script_law *)law)->w;
    const bool classes = law->task == TASK_CLASSIFY;
    if (!w) {
        return true;
    }
    if (!model_init(rule, classes ? &model_halfspace : &plain_linear, law->d, 1, err)) {
        return false;
    }
    for (size_t j = 0; j < law->d; j++) {
        rule->w[j] = w[j] / law->scales[j];
    }
    if (classes) {
        vector_normalise(rule->w, law->d);
    }
    return true;
}

/* Fails unless `y` is a label of the kind that the trial rows had. The guarantees of methods and
 * queries rest on real labels between -1 and 1. */
static bool check_label(const struct script_law *self, double y, struct error *err)
{
    const bool classes = self->law.task == TASK_CLASSIFY;
    if (!classes && fabs(y) > 1 && y == floor(y)) {
        return error_set(err,
                         "this label is %s; two classes must be -1 and 1, or 0 and 1, as 'return "
                         "x, y == %s' gives, and real labels must lie between -1 and 1",
                         format_number(y, 10).text, format_number(y, 10).text);
    }
    if (!classes && fabs(y) > 1) {
        return error_set(err,
                         "this label is %s, and privacy needs real labels to lie between -1 and 1; "
                         "divide the label by its largest size, or clip it with 'return x, max(-1, "
                         "min(1, y))'; for two classes, return sign(y)",
                         format_number(y, 10).text);
    }
    if (classes && fabs(y) != 1 && !(self->zeros && y == 0)) {
        return error_set(err, "this label is %s, and the generator's two classes are %s and 1%s",
                         format_number(y, 10).text, self->zeros ? "0" : "-1",
                         y == 0 ? "; sign(0) is 0, so give a tie to one class"
                                : ", since its trial rows had no other label");
    }
    return true;
}

/* Fails unless the row just drawn had the same w as the trial row. */
static bool check_rule(const struct drawer *drawer, struct error *err)
{
    const struct script_law *self = drawer->law;
    const double *w = NULL;
    if (!read_rule(drawer, &w, err)) {
        return false;
    }
    bool same = (w == NULL) == (self->w == NULL);
    for (size_t j = 0; same && w && j < self->law.d; j++) {
        same = w[j] == self->w[j];
    }
    if (!same) {
        return error_set(err, "w is the true rule, so it must be the same for every row; 'w = "
                              "direction' gives a random one that is");
    }
    return true;
}

/* A public row's label is only for show, so neither that label nor the row's w is checked. */
static void draw(const struct law *law, const struct row_block *block)
{
    const bool public = block->part == PART_PUBLIC;
    struct drawer drawer;
    drawer_open(&drawer, (const struct script_law *)law, law->truth);
    for (size_t i = 0; i < block->count; i++) {
        struct drawn_row row = {0};
        bool ok = drawer_call(&drawer, block->rows_key, block->first + i, public, law->d, &row,
                              block->err);
        if (ok && !public) {
            ok = check_label(drawer.law, row.y, block->err) && check_rule(&drawer, block->err);
        }
        if (!ok) {
            backtrace_write(&drawer.machine, block->err);
            break;
        }
        vector_copy(block->x + i * law->d, row.x, law->d);
        block->y[i] = row.y;
        if (law->task == TASK_CLASSIFY) {
            block->y[i] = row.y > 0 ? 1 : -1;
        }
    }
    drawer_close(&drawer);
}

static void release(struct law *law)
{
    free(((struct script_law *)law)->w);
}

static void hold(const struct generator *self)
{
    ((struct scripted_generator *)self)->references++;
}

static void let_go(const struct generator *self)
{
    scripted_generator_release((struct scripted_generator *)self);
}

/* Lists the options: the script's parameters, the sizes, and each flaw whose name is still free. */
static void list_options(struct scripted_generator *made, const struct routine *routine)
{
    static const struct option_spec *const shared[SIZE_OPTIONS + FLAW_OPTIONS] = {
        GENERATOR_SIZES, &generator_option_flip, &generator_option_stretch};
    size_t count = 0;
    for (; count < routine->definition->parameter_count; count++) {
        struct option_spec *spec = &made->parameters[count];
        *spec = (struct option_spec){routine->definition->parameters[count].name,
                                     .type = OPTION_NUMBER, .min = -INFINITY, .max = INFINITY,
                                     .help = "a parameter of your script"};
        if (strcmp(spec->name, generator_option_d.name) == 0) {
            *spec = generator_option_d;
        }
        spec->number = routine->presets[count];
        made->options[count] = spec;
    }
    for (size_t i = 0; i < COUNT_OF(shared); i++) {
        if (!option_find(made->options, shared[i]->name)) {
            made->options[count++] = shared[i];
        }
    }
}

struct scripted_generator *scripted_generator_new(struct library *library,
                                                  const struct routine *routine)
{
    struct scripted_generator *made = xcalloc(1, sizeof *made);
    made->references = 1;
    made->sources = sources_of(library, routine);
    made->example = text_format("%s\ngenerate %s", made->sources.text, routine->name.text);
    list_options(made, routine);
    made->type = (struct generator){
        .name = routine->name.text,
        .summary = made->sources.summary,
        .manual = "It was defined in this session, and the example has its source. 'help "
                  "generator' says what such a generator sees and returns.",
        .example = made->example,
        .script = made->sources.text,
        .options = made->options,
        .size = sizeof(struct script_law),
        .prepare = prepare,
        .aim = aim,
        .state_rule = state_rule,
        .draw = draw,
        .release = release,
        .hold = hold,
        .let_go = let_go,
    };
    return made;
}

void scripted_generator_release(struct scripted_generator *generator)
{
    if (generator && --generator->references == 0) {
        sources_free(&generator->sources);
        free(generator->example);
        free(generator);
    }
}

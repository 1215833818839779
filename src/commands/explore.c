/* explore: choose the scene that the words name, set its knobs, and keep what the user asks to. */
#include "base/memory.h"
#include "base/suggest.h"
#include "data/generate.h"
#include "explore/explorer.h"
#include "explore/rehearsal.h"
#include "lang/command/bind_text.h"
#include "lang/command/command.h"
#include "lang/session/evaluate.h"
#include "learn/registry.h"
#include "study/two_users.h"
#include "study/verify/paper_result.h"
#include "view/live/screen.h"

#include <stdlib.h>

enum { WORD_WHAT, WORD_DATA };

static const struct option_spec option_knobs = {
    "knobs", .type = OPTION_WORDS, .computed = "those that have a value to turn from",
    .help = "the options to put on the screen, in order; eps comes first"};
static const struct option_spec option_still = {
    "still", .type = OPTION_CHOICE, .choices = option_no_yes,
    .help = "draw the first picture and go on, even at a terminal"};
static const struct option_spec option_noise_seed = {
    "seed",
    .type = OPTION_COUNT,
    .min = 0,
    .max = LARGEST_SEED,
    .computed = "from the session's",
    .help = "the seed of the first picture's noise, to which r adds 1"};

/* Fills in subject number `index`: the methods, then the randomizers, then the results. They have
 * their pages of help under other commands. */
static bool get_subject(size_t index, struct subject *subject)
{
    static const struct option_spec *const of_randomizer[] = {
        &option_eps, &option_delta, &two_users_option_n, &two_users_option_d, NULL};
    for (size_t i = 0; learners[i]; i++, index--) {
        if (index == 0) {
            *subject = (struct subject){learners[i]->name, learners[i]->summary,
                                        .options = learners[i]->options};
            return true;
        }
    }
    for (size_t i = 0; randomizers[i]; i++, index--) {
        if (index == 0) {
            *subject = (struct subject){randomizers[i]->name, randomizers[i]->summary,
                                        .options = of_randomizer};
            return true;
        }
    }
    struct error ignored;
    const struct paper_results *results = paper_results_get(NULL, &ignored);
    if (!results || index >= results->count) {
        return false;
    }
    const struct paper_result *result = &results->items[index];
    *subject = (struct subject){result->name, result->summary, .options = result->options};
    return true;
}

static const struct catalog catalog_subjects = {"subject", get_subject};

static bool refuse_subject(const char *name, struct error *err)
{
    struct suggestion suggestion = {.wrong = name};
    struct subject subject;
    for (size_t i = 0; get_subject(i, &subject); i++) {
        suggestion_offer(&suggestion, subject.name);
    }
    error_set(err, "'%.60s' is no method, randomizer, result or script", name);
    if (!suggestion.best) {
        error_append(err, "; try selftrain, privunit, lemma31, or a file that ends in .nldp");
    }
    return suggestion_append(&suggestion, err);
}

/* Reads the methods in `names`, which has commas between them, into `types`. */
static bool read_methods(const char *names, const struct learner_type **types, size_t *count,
                         struct error *err)
{
    for (const char *rest = names;; rest++) {
        char *name = xstrndup(rest, strcspn(rest, ","));
        rest += strlen(name);
        const struct learner_type *type = learner_find(name, err);
        if (!type && !strchr(names, ',')) {
            refuse_subject(name, err);
        }
        free(name);
        if (!type) {
            return false;
        }
        for (size_t i = 0; i < *count; i++) {
            if (types[i] == type) {
                return error_set(err, "%s is named twice", type->name);
            }
        }
        if (*count == MOST_PANELS) {
            return error_set(err, "the screen has room for %d methods; 'sweep' compares more",
                             MOST_PANELS);
        }
        types[(*count)++] = type;
        if (!*rest) {
            return true;
        }
    }
}

static struct scene *open_learners(const struct call *call, struct error *err)
{
    const struct learner_type *types[MOST_PANELS];
    size_t count = 0;
    if (!read_methods(call_argument(call, WORD_WHAT)->text, types, &count, err)) {
        return NULL;
    }
    const struct argument *given = call_argument(call, WORD_DATA);
    const char *name = given ? given->text : session_newest(call->session, VALUE_DATA);
    if (!name) {
        call->session->fault.example = call->command->example;
        error_set(err, "explore needs a data set for %s, and there is none yet", types[0]->name);
        return NULL;
    }
    const struct value *data = given ? given->value : session_get(call->session, name);
    const struct generator *generator = data->data->generator;
    if (generator && generator_has_changed(generator)) {
        error_set(err,
                  "explore draws %s again, and its generator %s has changed since; 'generate' the "
                  "data anew",
                  name, generator->name);
        return NULL;
    }
    return scene_of_learners(types, count, data->data, name);
}

static const struct paper_result *find_result(const char *name)
{
    struct error ignored;
    const struct paper_results *results = paper_results_get(NULL, &ignored);
    for (size_t i = 0; results && i < results->count; i++) {
        if (strcmp(results->items[i].name, name) == 0) {
            return &results->items[i];
        }
    }
    return NULL;
}

static struct scene *open_scene(const struct call *call, struct error *err)
{
    const struct argument *what = call_argument(call, WORD_WHAT);
    const struct randomizer_type *randomizer = randomizer_find(what->text);
    const struct paper_result *result = find_result(what->text);
    size_t index = 0;
    const bool is_method = catalog_has(&catalog_learners, what->text, &index);
    if (is_method || !(randomizer || result || strpbrk(what->text, "./"))) {
        return open_learners(call, err);
    }
    if (call_argument(call, WORD_DATA)) {
        error_set(err, "only methods are explored on a data set, and '%.60s' is not one",
                  what->text);
        return NULL;
    }
    if (randomizer) {
        return scene_of_randomizer(randomizer);
    }
    if (result) {
        return scene_of_result(call->session, result, err);
    }
    return scene_of_script(call->session, what->path, err);
}

/* Sets the knob `index` to the value that `word` gives it on the command line. */
static bool set_knob(struct session *session, struct scene *scene, size_t index, struct span word,
                     struct error *err)
{
    const struct knob *knob = &scene->knobs[index];
    struct knob_value *start = &scene->start.values[index];
    if (start->given) {
        return error_set(err, "%s is given twice", knob->name);
    }
    if (knob_is_numeric(knob)) {
        struct value *value = evaluate_text(session, word, err);
        double number = 0;
        const bool set = value && value_need_number(value, knob->name, &number, err) &&
                         knob_set_number(knob, start, number, err);
        value_release(value);
        return set;
    }
    const bool is_text = knob->spec.type == OPTION_CHOICE || knob->spec.type == OPTION_TEXT;
    char *text = is_text ? word_text(session, word, err) : span_copy(word);
    const bool set = text && knob_set_typed(knob, start, text, err);
    free(text);
    return set;
}

/* Sets the knobs that the statement names, and puts them on the screen. */
static bool set_knobs(const struct call *call, struct scene *scene, struct error *err)
{
    for (size_t i = 0; i < call->statement->word_count; i++) {
        const struct word word = call->statement->words[i];
        char *key = span_copy(word.key);
        size_t index = 0;
        const bool is_knob = *key && !option_find(call->command->options, key);
        const bool ok = !is_knob || (scene_need_knob(scene, key, &index, err) &&
                                     set_knob(call->session, scene, index, word.value, err));
        free(key);
        if (!ok) {
            return session_blame(call->session, word_span(word));
        }
        if (is_knob) {
            scene_show_knob(scene, index);
        }
    }
    return true;
}

static bool choose_knobs(const struct call *call, struct scene *scene, struct error *err)
{
    const struct setting *names = settings_find(&call->settings, option_knobs.name);
    if (names) {
        scene->shown_count = 0;
    }
    for (size_t i = 0; names && i < names->count; i++) {
        size_t index = 0;
        if (!scene_need_knob(scene, names->words[i], &index, err)) {
            return false;
        }
        scene_show_knob(scene, index);
    }
    if (scene->shown_count == 0) {
        return error_set(err, "there is no knob to turn here; name one with knobs=");
    }
    return true;
}

/* Returns the seed of the first picture. It follows from the session's seed, but uses up none of
 * the session's keys, so that later commands draw what they would have drawn. It is short, since
 * the commands that are kept show it. */
static uint64_t first_seed(const struct call *call)
{
    const struct random_key key = seed_key(call->session->seed.number, call->session->seed.draws);
    const struct random_key own = random_key_derive(&key, "explore", 0);
    double uniform = 0;
    random_uniforms(&own, 0, 0, 1, &uniform);
    return settings_count_or(&call->settings, &option_noise_seed, (size_t)(uniform * 1e6));
}

/* Returns the `explore` that opens on the picture of `position`. The caller frees it. */
static char *write_explore(const struct call *call, const struct scene *scene,
                           const struct position *position)
{
    struct text line = {0};
    text_printf(&line, "explore %s", scene->subject);
    const struct setting *knobs = settings_find(&call->settings, option_knobs.name);
    for (size_t i = 0; knobs && i < knobs->count; i++) {
        text_printf(&line, "%s%s", i == 0 ? " knobs=" : ",", knobs->words[i]);
    }
    scene_write_options(scene, position, &line);
    return text_take(&line);
}

/* Prints the commands of the board's picture, and runs them, so that the session records them. If
 * they would spend the budget of the user's data, they are recorded as comments instead. */
static bool keep(struct call *call, const struct board *board, struct error *err)
{
    const bool spends = board->picture.spends;
    struct scene_commands commands = {0};
    board->scene->write(board->scene, &board->position, &commands);
    char *lines = text_format("%s%s", text_string(&commands.setup), text_string(&commands.body));
    char *again = write_explore(call, board->scene, &board->position);
    struct printer out = session_printer(call->session);
    explorer_print_findings(&board->picture, &out);
    print_wrapped(&out, INK_PLAIN, 0,
                  spends ? "These commands give that picture. They would spend the data's privacy "
                           "budget, so they were not run:"
                         : "These commands give that picture, and are now part of the session:");
    for (const char *line = lines; *line; line = strchr(line, '\n') + 1) {
        print_text(&out, INK_NAME, "  %.*s\n", (int)strcspn(line, "\n"), line);
        if (spends) {
            call_replay(call, "# %.*s", (int)strcspn(line, "\n"), line);
        }
    }

    /* The commands may give a new meaning to the name of the data set that they start from. */
    const char *data = board->scene->data_name;
    if (spends || !data || strcmp(data, SCENE_RESULT) != 0 || commands.setup.length == 0) {
        print_text(&out, INK_PLAIN, "To come back to the same screen:\n");
        print_text(&out, INK_NAME, "  %s\n", again);
    }
    if (spends) {
        call_replay(call, "%s still=yes", again);
    }
    const bool ok = spends || rehearsal_perform(call->session, lines, err);
    free(again);
    free(lines);
    text_free(&commands.setup);
    text_free(&commands.body);
    return ok;
}

/* Opens the full screen, if the user is there to turn the knobs. */
static bool open_screen(const struct call *call)
{
    if (settings_yes(&call->settings, &option_still) || !session_view_mode(call->session).live ||
        !screen_open()) {
        return false;
    }
    if (!screen_takes_keys()) {
        screen_close();
        struct printer out = printer_for(stderr);
        print_text(&out, INK_FAINT,
                   "more commands are already typed, so this is a still picture\n");
        return false;
    }
    return true;
}

static bool show(struct call *call, const struct scene *scene, struct error *err)
{
    if (!open_screen(call)) {
        if (!explorer_draw_once(scene, call->session, err)) {
            return false;
        }
        char *again = write_explore(call, scene, &scene->start);
        call_replay(call, "%s still=yes", again);
        free(again);
        return true;
    }
    struct board *board = xcalloc(1, sizeof *board);
    board->scene = scene;
    board->position = scene->start;
    bool ok = explorer_run(board, call->session, err);
    screen_close();
    if (ok && board->parting == PARTING_KEEP) {
        ok = keep(call, board, err);
    }
    picture_free(&board->picture);
    free(board);
    return ok;
}

static bool explore(struct call *call, struct error *err)
{
    call_replay(call, "%s", "");
    struct scene *scene = open_scene(call, err);
    if (!scene) {
        return false;
    }
    scene->start.seed = first_seed(call);
    const bool ok =
        set_knobs(call, scene, err) && choose_knobs(call, scene, err) && show(call, scene, err);
    scene_free(scene);
    return ok;
}

const struct command command_explore = {
    .name = "explore",
    .group = GROUP_STUDY,
    .usage = "explore METHOD,...|RANDOMIZER|RESULT|FILE [DATA] [OPTION=VALUE]...",
    .summary = "turn a knob, and watch the picture follow",
    .manual =
        "Opens a screen with a picture and a row of knobs. A knob is an option, such as ε or n. "
        "The left and right arrows turn a knob, and the picture follows. The up and down arrows "
        "choose another knob, and a digit or = lets you type a value. r draws new noise, and ? "
        "explains the screen. OPTION=VALUE sets where a knob starts.\n\n"
        "While you press nothing, nldp repeats the run with new noise, and draws the repeats in "
        "grey to show how much is luck. It also fills in a curve for the knob's other values.\n\n"
        "You can explore four kinds of thing. Methods are compared on a data set, by default the "
        "newest, and the knobs are their options and the generator's. A randomizer, such as "
        "privunit, shows the reports of two users. A result, such as lemma31, shows its "
        "measurement, bound and verdict. A script shows its last plot, and its 'default' lines "
        "are the knobs.\n\n"
        "q leaves, and changes nothing. Enter leaves and keeps the picture: it prints the "
        "commands that make the picture and runs them, so that the session records them. Their "
        "results are in variables whose names start with 'kept'. Exploring is never charged to "
        "the budget, so a command that would spend your data's budget is only recorded as a "
        "comment.\n\n"
        "Without a terminal, and in a handout, explore draws the first picture and goes on.",
    .example = "generate mixture d=2 n=2000\n"
               "explore moment,selftrain eps=0.5\n"
               "explore privunit\n"
               "explore lemma31",
    .words = {{"WHAT", WORD_INPUT, NEED_GIVEN, .catalog = &catalog_subjects},
              {"DATA", WORD_OBJECT, NEED_OPTIONAL, .kinds = VALUE_DATA}},
    .options = OPTION_TABLE(&option_knobs, &option_still, &option_noise_seed),
    .further = FURTHER_SWEPT,
    .reads_further = true,
    .run = explore,
};

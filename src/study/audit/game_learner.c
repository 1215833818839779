/* Chooses the game against a learner, by the way in which it hears its users. */
#include "study/audit/game_learner.h"

#include "data/generate.h"
#include "learn/public/inner.h"
#include "privacy/population.h"

/* A learner is started on made-up data of this size, to see what message it asks for. Only a
 * scripted learner has to take a step for that. */
enum { SAMPLE_PRIVATE_ROWS = 20000, SAMPLE_PUBLIC_ROWS = 200 };

/* Returns made-up data for a learner to start on, which the caller releases. */
static struct dataset *sample_data(const struct game_request *request, struct error *err)
{
    const struct generator *generator =
        generator_find(request->task == TASK_REGRESS ? "linear" : "sphere", err);
    const struct random_key key = random_key_derive(&request->key, "sample", 0);
    struct settings sizes = {0};
    const bool ok =
        generator &&
        settings_put_number(&sizes, option_find(generator->options, "d"), (double)request->d,
                            err) &&
        settings_put_number(&sizes, &generator_option_n, SAMPLE_PRIVATE_ROWS, err) &&
        settings_put_number(&sizes, &generator_option_public, SAMPLE_PUBLIC_ROWS, err) &&
        settings_put_number(&sizes, &generator_option_test, 1, err);
    struct dataset *data = ok ? generate(generator, &sizes, &key, NULL, err) : NULL;
    settings_free(&sizes);
    return data;
}

struct run *sample_run(const struct learner_type *type, size_t steps,
                       const struct game_request *request, struct error *err)
{
    struct dataset *data = sample_data(request, err);
    if (!data) {
        return NULL;
    }
    const struct run_request start = {
        .type = type,
        .settings = request->settings,
        .data = data,
        .key = request->key,
        .unwatched = true,
    };
    struct run *run = run_create(&start, err);
    dataset_release(data); /* the run has its own reference */
    if (run && steps > 0 && !run_advance(run, (struct run_stop){.steps = steps}, err)) {
        run_free(run);
        return NULL;
    }
    return run;
}

/* A built-in local learner asks for its message when it is created. */
static struct game *game_of_message(const struct learner_type *type,
                                    const struct game_request *request, struct error *err)
{
    struct run *run = sample_run(type, 0, request, err);
    if (!run) {
        return NULL;
    }
    const struct message *message = population_message(run->population);
    if (message && message->parts[0].randomizer.type->log_ratio) {
        return game_of_run(run, probes_usual(message), NULL, request);
    }
    struct game *game = NULL;
    if (message) {
        game = game_by_search(&message->parts[0].randomizer, request, err);
    } else {
        error_set(err, "%s asks users for no message", type->name);
    }
    run_free(run);
    return game;
}

/* The users of a learner with a scripted `base` speak only to that base. The learner is started
 * once, so that options which it would refuse are refused here too. */
static struct game *game_of_base(const struct learner_type *type, const struct learner_type *base,
                                 const struct game_request *request, struct error *err)
{
    struct run *run = sample_run(type, 0, request, err);
    if (!run) {
        return NULL;
    }
    run_free(run);
    struct settings settings = base_settings(base, request->settings);
    struct game_request own = *request;
    own.settings = &settings;
    struct game *game = game_of_script(base, &own, err);
    settings_free(&settings);
    return game;
}

struct game *game_of_learner(const struct learner_type *type, const struct game_request *request,
                             struct error *err)
{
    if (type->script) {
        return game_of_script(type, request, err);
    }
    const struct option_spec *option = option_find(type->options, "base");
    if (option && base_type(request->settings, option)->script) {
        return game_of_base(type, base_type(request->settings, option), request, err);
    }
    if (type->access(request->settings) == ACCESS_CURATOR) {
        return game_of_curator(type, request, err);
    }
    return game_of_message(type, request, err);
}

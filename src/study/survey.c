/* Opening the release of a survey, and checking its charge against the ledger. */
#include "study/survey.h"

#include "learn/learner.h"

bool survey_reveals(const struct survey *survey)
{
    return settings_yes(survey->settings, &option_reveal);
}

void collection_open(struct collection *collection, const struct survey *survey, const char *owner,
                     const struct rows *rows, struct users users, const struct message *message)
{
    const struct random_key key = random_key_derive(&collection->key, owner, 0);
    collection->charges = ledger_new();
    collection->population = population_new(rows, collection->charges);
    if (survey_reveals(survey)) {
        population_reveal(collection->population, owner, "reveal=yes shows the true rows");
    }
    collection->release = release_open(collection->population, owner, users, message, &key);
}

void collection_close(struct collection *collection)
{
    release_close(collection->release);
    population_free(collection->population);
    ledger_release(collection->charges);
}

struct ledger *collection_charges(struct collection *collection, const struct survey *survey,
                                  const char *owner, const char *definition, const char *question)
{
    const struct charge_source source = {survey->data, survey->key, owner, definition, question};
    struct ledger *charges = ledger_retain(collection->charges);
    struct random_key key;
    if (ledger_choose_key(survey->ledger, charges, &source, &key)) {
        collection_close(collection);
        *collection = (struct collection){.key = key};
    }
    return charges;
}

bool survey_admits(const struct survey *survey, const struct ledger *charges, struct error *err)
{
    if (ledger_admits(survey->ledger, charges, err)) {
        return true;
    }
    return survey->limit_is_waived(survey);
}

void survey_describe_exposure(const struct survey *survey, struct text *title)
{
    if (survey->data->exposure) {
        text_printf(title, "; no guarantee, since %s", survey->data->exposure);
    } else if (survey_reveals(survey)) {
        text_add(title, "; no guarantee, since reveal=yes shows the true rows");
    }
}

void survey_charge_exposure(const struct survey *survey, struct ledger *charges)
{
    if (survey->data->exposure) {
        ledger_forfeit(charges, "load", (struct users){0, charges->users}, survey->data->exposure);
    }
}

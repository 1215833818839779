/* What a scripted learner shows: its last step in words, its variables and its listing. */
#include "base/memory.h"
#include "lang/scripted/script_run.h"
#include "learn/shown_message.h"
#include "numeric/vector.h"
#include "privacy/curated.h"

static void describe_curator(const struct script_run *self, struct text *out)
{
    const struct script_state *now = &self->now;
    const size_t users = now->question->users, d = now->mean->count;
    const double scale = curated_scale(users, settings_number(&self->settings, &option_eps));
    text_printf(out,
                "the curator took the mean of %s over %s row%s, and added noise. The mean has "
                "length %.3g, with noise of length about %.2g",
                now->question->function->name.text, format_count(users).text, plural(users),
                vector_norm(now->mean->numbers, d), scale * sqrt((double)(d * (d + 1))));
}

void script_describe(const struct learner *learner, struct text *out)
{
    const struct script_run *self = (const struct script_run *)learner;
    const struct script_state *now = &self->now;
    if (now->part) {
        text_printf(out, "in %s, ", now->part->name);
        learner_describe(now->part->learner, out);
    } else if (now->exact) {
        describe_curator(self, out);
    } else if (now->question) {
        const size_t users = now->question->users;
        const struct randomizer *randomizer = &release_message(now->round)->parts[0].randomizer;
        text_printf(out,
                    "%s user%s sent one %s report of %s. The mean has length %.3g, with noise of "
                    "length about %.2g",
                    format_count(users).text, users == 1 ? " has" : "s have each",
                    randomizer->type->name, now->question->function->name.text,
                    vector_norm(now->mean->numbers, now->mean->count),
                    sqrt((double)randomizer->d * randomizer->variance / (double)users));
    } else if (now->state != MACHINE_DONE) {
        text_add(out, "the script ran to its next stage line, and asked nobody");
    } else {
        text_add(out, "the script ran to its end, and asked nobody");
    }
}

/* Publishes one variable of the script, if it holds numbers or a single string. */
static void publish_local(struct named_values *out, const char *name, const struct operand *local,
                          enum knower knower, const char *meaning)
{
    const struct value *value = local->kind == OPERAND_VALUE ? local->value : NULL;
    if (operand_is_number(*local)) {
        publish_number(out, knower, name, local->number, meaning);
    } else if (value && (value->kind & VALUE_ARRAY) && value->count > 0) {
        publish(out, (struct named_value){name, meaning, knower, .numbers = value->numbers,
                                          value->count, value->width});
    } else if (value && value->count == 1) {
        publish(out, (struct named_value){name, meaning, knower, .text = value->texts[0]});
    }
}

/* Publishes the variables of every call that is under way, and what the last `ask` or part gave. */
void script_publish(const struct learner *learner, struct named_values *out)
{
    static const char *const givens[] = {"the users", "the features", "what each user spends",
                                         "the public rows"};
    const struct script_state *now = &((const struct script_run *)learner)->now;
    const struct machine *machine = &now->machine;
    for (size_t f = 0; f < machine->frame_count; f++) {
        const struct frame *frame = &machine->frames[f];
        const size_t options = frame->routine->definition->parameter_count;
        for (size_t i = 0; i < frame->code->local_count; i++) {
            const bool given = f == 0 && i < options + GIVEN_COUNT;
            const char *meaning = "a variable of the script";
            if (given) {
                meaning = i < options ? "an option" : givens[i - options];
            }
            publish_local(out, frame->code->locals[i], &machine->stack[frame->base + i],
                          given ? BY_ALL : BY_SERVER, meaning);
        }
    }
    if (now->part) {
        learner_publish(now->part->learner, out);
    } else if (now->exact) {
        const size_t d = now->mean->count;
        publish_vector(out, BY_SERVER, "answer", now->mean->numbers, d,
                       "the last ask's noisy mean");
        publish_vector(out, ONLY_CURATOR, "true_answer", now->exact->numbers, d,
                       "that mean with no noise");
        publish_number(out, BY_ALL, "heard", (double)now->heard, "users so far");
    } else if (now->question) {
        const size_t d = now->mean->count;
        const struct shown_message last = publish_sender(out, now->round, now->question->users - 1);
        publish_vector(out, ONLY_USER, "true_z", last.truth, d, "what the user reports on");
        publish_vector(out, BY_SERVER, "r", last.sent, d, "the user's report");
        publish_vector(out, BY_SERVER, "answer", now->mean->numbers, d,
                       "the mean report of the last ask");
        publish_vector(out, ONLY_WATCHER, "true_answer",
                       true_mean_message(out, now->round, (struct users){0, now->question->users}),
                       d, "that mean with no noise");
        publish_number(out, BY_ALL, "heard", (double)now->heard, "users so far");
    }
}

/* Writes the listing, with marks on the lines that ran last and the line that comes next. */
void script_list(struct listing *out)
{
    const struct script_state *last =
        out->last ? &((const struct script_run *)out->last)->now : NULL;
    const struct script_state *next =
        out->next ? &((const struct script_run *)out->next)->now : NULL;
    struct script_marks marks = {0};
    if (last && last->question) {
        marks.asked = last->question->ask;
    } else if (last && last->part) {
        marks.asked = last->part->call;
    }
    if (last && last->state == MACHINE_DONE) {
        marks.returned = script_instruction(last);
    }
    if (next) {
        marks.next = next->state == MACHINE_WAITING ? script_instruction(next) : next->machine.next;
    }
    script_listing_write(&((const struct scripted_learner *)out->type)->listing, marks, out);
}

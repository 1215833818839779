/* A machine's state: its stack and frames, catching a failure, and making a copy. */
#include "lang/machine/machine.h"

#include "base/memory.h"
#include "lang/machine/stack.h"

#include <stdlib.h>

/* Points the machine at the code and the locals of its innermost frame. */
static void resume_frame(struct machine *machine)
{
    const struct frame *frame = &machine->frames[machine->frame_count - 1];
    machine->first = frame->code->instructions;
    machine->next = frame->next;
    machine->locals = machine->stack + frame->base;
}

/* Makes room for `room` operands in all. The stack may move, so resume_frame must follow. */
static void reserve_stack(struct machine *machine, size_t room)
{
    if (room > machine->stack_room) {
        const ptrdiff_t used = machine->stack ? machine->top - machine->stack : 0;
        machine->stack_room = 2 * room;
        machine->stack = xrealloc(machine->stack, machine->stack_room, sizeof *machine->stack);
        machine->top = machine->stack + used;
    }
}

void machine_enter(struct machine *machine, const struct routine *routine, const struct code *code,
                   size_t given)
{
    const size_t base = (size_t)(machine->top - machine->stack) - given;
    reserve_stack(machine, base + code->local_count + code->depth);
    for (size_t i = given; i < code->local_count; i++) {
        if (i < routine->definition->parameter_count) {
            *machine->top++ = operand_number(routine->presets[i]);
        } else {
            *machine->top++ = operand_take(NULL);
        }
    }
    if (machine->frame_count == machine->frame_room) {
        machine->frame_room = 2 * machine->frame_room + 2;
        machine->frames = xrealloc(machine->frames, machine->frame_room, sizeof *machine->frames);
    }
    if (machine->frame_count > 0) {
        machine->frames[machine->frame_count - 1].next = machine->next;
    }
    machine->frames[machine->frame_count++] =
        (struct frame){routine, code, base, code->instructions};
    resume_frame(machine);
}

enum machine_state machine_leave(struct machine *machine)
{
    const struct operand result = *--machine->top;
    if (machine->frame_count == 1) {
        machine->result = result; /* the locals stay, for the owner to look at */
        return MACHINE_DONE;
    }
    drop_to(machine, machine->locals);
    machine->frame_count--;
    resume_frame(machine);
    return push(machine, result);
}

/* Drops the machine's operands, frames, result and failure, and keeps its memory. */
static void clear(struct machine *machine)
{
    drop_to(machine, machine->stack);
    operand_release(machine->result);
    machine->result = operand_take(NULL);
    machine->frame_count = 0;
    machine->fault = (struct span){0};
    machine->uncatchable = false;
    machine->turns = 0;
    machine->elements = 0;
}

void machine_start(struct machine *machine, const struct code *code)
{
    clear(machine);
    reserve_stack(machine, code->depth + 1);
    machine_enter(machine, NULL, code, 0);
}

void machine_start_call(struct machine *machine, const struct routine *routine,
                        const struct operand *arguments, size_t count)
{
    clear(machine);
    reserve_stack(machine, count + 1);
    for (size_t i = 0; i < count; i++) {
        *machine->top++ = arguments[i];
    }
    machine_enter(machine, routine, &routine->code, count);
}

const struct instruction *machine_instruction(const struct machine *machine, size_t frame)
{
    const bool innermost = frame + 1 == machine->frame_count;
    const struct instruction *next = innermost ? machine->next : machine->frames[frame].next;
    return next - 1;
}

bool machine_rescue(struct machine *machine, struct error *err)
{
    /* Ctrl-C is never caught. Nor is a lack of memory in code that is sealed off from the session:
     * it depends on the other threads, and that code's results must not. */
    if (machine->uncatchable || err->kind == ERROR_INTERRUPTED ||
        (err->kind == ERROR_NO_MEMORY && !machine->around.globals)) {
        return false;
    }

    /* Find the innermost frame that stands inside a `try`. */
    size_t count = machine->frame_count;
    while (count > 0 && machine_instruction(machine, count - 1)->rescue == 0) {
        count--;
    }
    if (count == 0) {
        return false;
    }
    struct frame *frame = &machine->frames[count - 1];
    const struct instruction *rescue =
        frame->code->instructions + machine_instruction(machine, count - 1)->rescue;
    drop_to(machine, machine->stack + frame->base + frame->code->local_count + rescue->slot);
    frame->next = rescue + 1;
    machine->frame_count = count;
    machine->fault = (struct span){0};
    resume_frame(machine);
    if (rescue->flag) {
        push(machine, operand_take(value_text(err->message)));
    }
    return true;
}

struct operand *machine_operands(const struct machine *machine)
{
    return machine->top - machine->next[-1].takes;
}

void machine_answer(struct machine *machine, struct value *answer)
{
    drop_to(machine, machine_operands(machine));
    push(machine, operand_take(answer));
}

void machine_copy(struct machine *copy, const struct machine *machine)
{
    const size_t frames = machine->frame_count;
    *copy = (struct machine){machine->around, operand_retain(machine->result),
                             .frame_count = frames, .frame_room = frames};
    copy->frames = xcalloc(frames, sizeof *copy->frames);
    memcpy(copy->frames, machine->frames, frames * sizeof *copy->frames);
    copy->frames[frames - 1].next = machine->next;
    reserve_stack(copy, machine->stack_room / 2);
    resume_frame(copy);
    for (const struct operand *operand = machine->stack; operand < machine->top; operand++) {
        push(copy, operand_retain(*operand));
    }
}

void machine_free(struct machine *machine)
{
    clear(machine);
    free(machine->stack);
    free(machine->frames);
    *machine = (struct machine){.around = machine->around};
}

/* What each key does to the board. No key computes anything, so none has to wait. */
#include "explore/board.h"

enum { KEY_DELETE = 127 };

static size_t chosen_knob(const struct board *board)
{
    return board->scene->shown[board->chosen];
}

void board_aim_curve(struct board *board)
{
    const struct scene *scene = board->scene;
    const size_t knob = chosen_knob(board);
    curve_aim(&board->curve, scene->knobs, scene->knob_count, knob,
              scene->start.values[knob].number, &board->position);
    board->resting = false;
}

static void note_turn(struct board *board)
{
    board->turns++;
    board->turned_at = clock_seconds();
    board->work[0] = '\0';
    board->work_share = 0;
    board->parting = PARTING_NOT_YET;
    board_aim_curve(board);
}

static void turn(struct board *board, int direction)
{
    const struct knob *knob = &board->scene->knobs[chosen_knob(board)];
    struct knob_value *value = &board->position.values[chosen_knob(board)];
    if (!knob_turns(knob)) {
        error_set(&board->slip, "%s has no steps; press = and type a value", knob->name);
        return;
    }
    const double next = knob_step(knob, value->number, direction);
    if (next != value->number) {
        *value = (struct knob_value){next, .given = true};
        note_turn(board);
    }
}

static void choose(struct board *board, bool next)
{
    const size_t count = board->scene->shown_count;
    board->chosen = (board->chosen + (next ? 1 : count - 1)) % count;
    board_aim_curve(board);
}

static void press_while_typing(struct board *board, int key)
{
    const size_t length = strlen(board->typed), knob = chosen_knob(board);
    if (key == '\n' || key == '\r') {
        board->typing = false;
        if (length > 0 && knob_set_typed(&board->scene->knobs[knob], &board->position.values[knob],
                                         board->typed, &board->slip)) {
            note_turn(board);
        }
    } else if ((key == KEY_DELETE || key == '\b') && length > 0) {
        board->typed[length - 1] = '\0';
    } else if (key < ' ' || key >= KEY_DELETE) {
        board->typing = false;
    } else if (length + 1 < sizeof board->typed) {
        board->typed[length] = (char)key;
        board->typed[length + 1] = '\0';
    }
}

static void begin_typing(struct board *board, int key)
{
    board->typing = true;
    board->typed[0] = '\0';
    if (key != '=') {
        press_while_typing(board, key);
    }
}

void board_press(struct board *board, int key)
{
    board->slip.kind = ERROR_NONE;
    if (board->page > 0) {
        const bool reads_on = board->more_pages && key != 'q' && key != KEY_ESCAPE;
        board->page = reads_on ? board->page + 1 : 0;
    } else if (board->typing) {
        press_while_typing(board, key);
    } else if (key == KEY_ARROW_LEFT || key == KEY_ARROW_RIGHT) {
        turn(board, key == KEY_ARROW_RIGHT ? 1 : -1);
    } else if (key == KEY_ARROW_UP || key == KEY_ARROW_DOWN || key == '\t') {
        choose(board, key != KEY_ARROW_UP);
    } else if (key == 'r') {
        board->position.seed = (board->position.seed + 1) % (uint64_t)LARGEST_SEED;
        note_turn(board);
    } else if (key == '?') {
        board->page = 1;
    } else if (key == '\n' || key == '\r') {
        board->parting = PARTING_KEEP;
    } else if (key == 'q' || key == KEY_ESCAPE) {
        board->parting = PARTING_LEAVE;
    } else if (key == '=' || key == '.' || key == '-' || (key >= '0' && key <= '9')) {
        begin_typing(board, key);
    }
}

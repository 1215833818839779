/* Reading single keys while a lesson waits, from the terminal or from the plot window. */
#ifndef NLDP_HELP_KEYBOARD_H
#define NLDP_HELP_KEYBOARD_H

#include <stdbool.h>
#include <termios.h>

/* The keys that are more than a character. Any other key is its byte, from 0 to 255. */
enum press {
    PRESS_END = -1,    /* the terminal has closed, or Ctrl-C was pressed */
    PRESS_BACK = 256,  /* the left or up arrow, or PageUp */
    PRESS_FORWARD,     /* the right or down arrow, PageDown, or a key in the plot window */
    PRESS_WINDOW_QUIT, /* q in the plot window */
    PRESS_ERASE,       /* Backspace */
    PRESS_RESUMED,     /* Ctrl-Z suspended the program, and now it runs again */
    PRESS_OTHER,       /* some other key that sends an escape sequence */
};

/* The terminal, while it gives each key at once and echoes none. */
struct keyboard {
    struct termios usual; /* the settings to go back to */
};

/* Whether standard input and standard output are both a terminal. */
bool keyboard_is_there(void);

/* Starts to take single keys. The caller ends that with keyboard_close. */
struct keyboard keyboard_open(void);

/* Gives the terminal its usual settings back. */
void keyboard_close(const struct keyboard *keyboard);

/* Waits for a key, and returns its byte or an enum press. Ctrl-C also requests a cancel. */
int keyboard_read(const struct keyboard *keyboard);

#endif

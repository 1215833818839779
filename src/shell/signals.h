/* The signals that the whole program handles. */
#ifndef NLDP_SHELL_SIGNALS_H
#define NLDP_SHELL_SIGNALS_H

#include <stdbool.h>

/* Installs the program's signal handlers. From now on Ctrl-C raises the cancel flag, and interrupts
 * a read that is waiting. A signal that ends the program first removes any file that is half
 * written. */
void signals_install(void);

/* Whether the program was continued after Ctrl-Z since this was last asked. */
bool signals_take_continued(void);

#endif

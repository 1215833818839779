/* The pulse: a thread that keeps a view alive while the main thread is busy, as in one long step.
 *
 * Each call that it makes to the view is a beat. There is one pulse at a time, and only the main
 * thread starts and stops it. */
#ifndef NLDP_VIEW_LIVE_PULSE_H
#define NLDP_VIEW_LIVE_PULSE_H

#include "base/work.h"

/* Starts the pulse. After a fifth of a second, another thread calls the `show` of `progress` with a
 * NULL state, ten times a second. That call must touch nothing that the work uses. If no thread can
 * be made, there are no beats. */
void pulse_start(struct progress *progress);

/* Stops the pulse, and waits for any beat that is under way. The main thread may then use the
 * view's record again. */
void pulse_stop(void);

#endif

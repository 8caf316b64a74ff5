/* Ctrl-C, held back until a job has been dealt with. */
#pragma once

/* From now on Ctrl-C, a hang-up or a plain kill does not end the command, but is noted. */
void interrupt_catch(void);

/* The signal that was noted, or 0. */
int interrupt_signal(void);

/* If one was noted, ends the command by it, as a shell or make expects. */
void interrupt_pass_on(void);

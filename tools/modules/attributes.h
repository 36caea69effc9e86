/* The attributes that a module records and the command reads, beyond those of inlay.h. docs/xml.md lists
 * them. */
#ifndef INLAY_ATTRIBUTES_H
#define INLAY_ATTRIBUTES_H

#define KEY_PROCESS "process"     /* root: its program and process number, if a recording has several */
#define KEY_OPTIMISED "optimised" /* root: "no" if it was not, although its variant suggests so */
#define KEY_IL_SHAPE                                                                                         \
    "il-shape" /* root: a hash of its IL that a rebuild leaves alone; only beside a profile */
#define KEY_LIKELIHOOD                                                                                       \
    "likelihood"              /* guarded call: the percentage of the profile's calls that had this target */
#define KEY_TARGETS "targets" /* virtual call that was not inlined: "60% Circle; 40% Square" */

#endif

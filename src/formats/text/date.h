/* Recognising dates, however they are spelled. Nothing here says which day a date is. */
#ifndef NLDP_FORMATS_TEXT_DATE_H
#define NLDP_FORMATS_TEXT_DATE_H

#include <stdbool.h>

/* Whether `text` is a date, with a time or without: 2021-03-24, 24.3.21, 3/24/2021 10:15,
 * 24-Mar-21, "March 24th, 2021", 2021-03, 2021Q1 and the like. A time or a month's name alone is
 * not one. */
bool text_is_date(const char *text);

/* Whether `number` spells a day from the years 1900 to 2099, as 20210324 does. */
bool number_is_date(double number);

#endif

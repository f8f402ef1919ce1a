/* A property's value as JSON. */
#ifndef TP_FORMAT_PROPERTY_JSON_H
#define TP_FORMAT_PROPERTY_JSON_H

#include "base/output.h"
#include "model/property.h"

/* A number or a truth value is bare, if the text is one; all else is a string. */
void tp_put_typed_json(struct tp_output *out, enum tp_type type, const char *text);

/* A class is an object and a list is an array, on one line. */
void tp_put_property_json(struct tp_output *out, const struct tp_property *property);

#endif

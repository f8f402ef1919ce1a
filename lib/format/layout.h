/* Carries an edit into a document's own layout. What we would write before the edit and after it
 * are compared part by part, and only the parts that differ are changed in the original. The
 * result may not mean what it should if the original spells things in another way, so the caller
 * reads it back. Both return false if they cannot follow the original. */
#ifndef TP_FORMAT_LAYOUT_H
#define TP_FORMAT_LAYOUT_H

#include "format/format.h"

bool tp_revise_xml(const struct tp_revision *revision, struct tp_output *out);
bool tp_revise_json(const struct tp_revision *revision, struct tp_output *out);

#endif

/* The model file; docs/commands.md describes its keys. */
#ifndef LC_STORE_MODEL_FILE_H
#define LC_STORE_MODEL_FILE_H

enum { LC_MODEL_FORMAT = 2 }; /* the latest; a file has the oldest that can hold it */

#endif

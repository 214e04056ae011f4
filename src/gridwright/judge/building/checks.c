/* Stands in for the undefined-behaviour sanitizer's library, which MinGW lacks. The compiler still
   inserts the checks; these handlers report them in the library's words. Valid as C and as C++. */
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

#ifdef __cplusplus
extern "C" {
#endif

struct place { const char *file; uint32_t line, column; };
struct type { uint16_t kind, info; char name[1]; };
struct bounds { struct place place; const struct type *array, *index; };

static void stop(const void *data, const char *fault) {
    const struct place *place = (const struct place *)data;
    fprintf(stderr, "\n%s:%u:%u: runtime error: %s\n", place->file, (unsigned)place->line,
            (unsigned)place->column, fault);
    fflush(stderr);
    _Exit(1);
}

/* An index wider than a pointer is passed by address. `info` is twice log2 of its bits. */
static long index_of(const struct type *type, void *value) {
    unsigned bits = 1u << (type->info >> 1);
    if (bits > 8 * sizeof value) return (long)*(int64_t *)value;
    return bits <= 32 ? (long)(int32_t)(intptr_t)value : (long)(intptr_t)value;
}

void __ubsan_handle_out_of_bounds_abort(void *data, void *index) {
    const struct bounds *bounds = (const struct bounds *)data;
    char fault[400];
    sprintf(fault, "index %ld out of bounds for type %.300s", index_of(bounds->index, index),
            bounds->array->name);
    stop(data, fault);
}

void __ubsan_handle_missing_return(void *data) {
    stop(data, "execution reached the end of a value-returning function");
}

#define HANDLER(check, fault) \
    void __ubsan_handle_##check##_abort(void *data, void *a, void *b) { stop(data, fault); }
HANDLER(add_overflow, "signed integer overflow")
HANDLER(sub_overflow, "signed integer overflow")
HANDLER(mul_overflow, "signed integer overflow")
HANDLER(divrem_overflow, b ? "signed integer overflow" : "division by zero")

void __ubsan_handle_negate_overflow_abort(void *data, void *value) {
    stop(data, "signed integer overflow");
}

#ifdef __cplusplus
}
#endif

/* A preprocessed source as a tree. Names are resolved, but expressions have no types: whatever
   depends on a type is left to the C compiler. */
#ifndef TRIVET_KERNEL_ANALYSIS_SYNTAX_H
#define TRIVET_KERNEL_ANALYSIS_SYNTAX_H

#include "tools/kernel/support.h"

typedef struct node node;
typedef struct symbol symbol;

/* All tokens with the same text share one of these. */
typedef struct spelling {
    const char *text;
    symbol *meaning; /* in the scope that is being parsed */
    symbol *tag;
    bool is_member;
    unsigned member_rank; /* the least among the struct members of this name */
    struct spelling *next;
} spelling;

typedef struct token {
    spelling *spelling;
    place at;
    const symbol *symbol; /* what it names, if the source declared that */
} token;

typedef enum symbol_kind {
    SYMBOL_VARIABLE,
    SYMBOL_FUNCTION,
    SYMBOL_TYPE,
    SYMBOL_ENUMERATOR,
    SYMBOL_TAG
} symbol_kind;

/* The words of a declaration that say where a thing lives. */
enum {
    IS_TYPEDEF = 1,
    IS_STATIC = 2,
    IS_HELPER = 4,
    IS_CONSTANT = 8,
    IS_LOCAL = 16,
    IS_PRIVATE = 32
};

struct symbol {
    spelling *name;
    symbol_kind kind;
    place at;
    unsigned storage;
    unsigned depth; /* of its scope: 0 at file scope, 1 for a parameter */
    bool is_predefined;
    bool is_pointer; /* or an array of pointers */
    unsigned rank;   /* as an array */
    uint64_t bytes;  /* without padding; 0 if unknown */
    int64_t value;   /* of an enumerator */
    size_t first_specifier, end_specifier;
    const node *item; /* the EACH or PHASE in which it is declared */
    list parameters;
    const node *definition;
    bool is_address_taken;
    bool is_written_through; /* a pointer to something that its function changes */
    uint64_t frame_bytes;    /* of a function, with those that it calls */
    enum {
        NOT_BEGUN,
        UNDER_WAY,
        DONE
    } progress; /* of the search for recursion */
    enum {
        FRAME_UNKNOWN,
        FRAME_IN_REGISTERS,
        FRAME_IN_MEMORY
    } frame_use; /* of a function, with those that it calls */
    symbol *hidden;
};

typedef enum node_kind {
    NODE_NAME,
    NODE_MINE,
    NODE_LITERAL, /* and whatever else has no effect, such as sizeof */
    NODE_PARENTHESES,
    NODE_INDEX,
    NODE_MEMBER,
    NODE_CALL,
    NODE_UNARY,
    NODE_STEP, /* ++ or -- */
    NODE_CAST,
    NODE_BINARY,
    NODE_ASSIGNMENT,
    NODE_SEQUENCE, /* operands in a fixed order, or of which one is chosen */
    NODE_BRACES,
    NODE_STATEMENT, /* those before it are expressions */
    NODE_BREAKABLE, /* a loop or a switch */
    NODE_ITEM,      /* EACH or PHASE */
    NODE_JUMP,
    NODE_LABEL,
    NODE_DECLARATION,
    NODE_DECLARATOR,
    NODE_FUNCTION
} node_kind;

struct node {
    node_kind kind;
    const token *first, *end;
    const char *word; /* the operator, keyword or label */
    symbol *symbol;
    list children;
    list outer_variables; /* of an item: those of its function that it can name */
    size_t height;
};

typedef struct syntax {
    const token *tokens;
    list parts;   /* the declarations and functions at file scope */
    list symbols; /* all that the source declares, members too */
} syntax;

/* The name in the preprocessor's input at which the language ends and the source begins. */
#define SOURCE_MARK "trivet_source_begins"

/* Macros that the preprocessor is to leave as they are. The last two are what GROUP_REDUCE and
   GROUP_SCAN are made of. */
#define ITEM_MACROS                                                                                \
    "EACH EACH_2D EACH_3D PHASE PHASE_2D TRIVET_PHASE_OF_FIRST TRIVET_OVER_UPPER_HALVES"
#define DECLARATION_MACROS "HELPER TRIVET_INLINE CONSTANT GLOBAL LOCAL IN_LOCAL PRIVATE MINE"

/* The last token's text is empty. */
token *read_tokens(const char *preprocessed);

/* The name that PRIVATE gives to a variable. */
#define PRIVATE_PREFIX "trivet_private_"
spelling *spelling_of_private(const token *name);

/* NULL, with the place, if the source is nested too deeply or uses an extension of C. */
const syntax *parse(const char *preprocessed, place *unread);

static inline const char *text_of(const token *t)
{
    return t->spelling->text;
}

static inline const node *child_of(const node *n, size_t index)
{
    return n->children.items[index];
}

const node *without_parentheses(const node *n);

/* The variable that an lvalue or a pointer is reached from, or NULL. */
symbol *root_of(const node *n);

/* Whether the expression is its root or a part of it, rather than something that it points to. */
bool is_part_of_root(const node *n);

/* The name of the function or macro that a call names directly, or "". */
const char *callee_of(const node *call);

/* Whether this is a call of one of the language's atomic operations. */
bool is_atomic(const node *n);

/* If the node calls a helper, the parameter to which this child is passed; else NULL. */
const symbol *parameter_for(const node *n, size_t child);

/* The first token with this text, or NULL. */
const token *find_in(const node *n, const char *word);

/* As the user wrote it. */
const char *name_in_source(const symbol *variable);

/* The kernel's name if the function is a kernel's body, else NULL. */
const char *kernel_name_of(const symbol *function);

/* Sets the value, if the expression is an integer constant of the simpler kinds. */
bool evaluate(const node *n, int64_t *value);

#endif

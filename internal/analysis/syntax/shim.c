// The parser worker: this executable, started again with SLUICE_PARSER_WORKER set.
// A constructor serves parse requests before the Go runtime or any init function starts,
// so a crash in a grammar costs one file and never the program that embeds Sluice.
#include "shim.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#ifdef _WIN32
#include <fcntl.h>
#include <io.h>
#define WIN32_LEAN_AND_MEAN
#include <windows.h>
#endif

// These three mirror the types of the same names in Go.
typedef struct { int64_t grammar; uint32_t length, steps; } request;
typedef struct { uint32_t count, first_error, first_too_deep; } reply;
typedef struct { uint16_t kind, field; uint32_t start, end, next; } node;

// Memory comes from chunks that are reused whole for the next file, so no tree is ever
// freed node by node. Small blocks are recycled by size within a file.
enum { CHUNK = 1 << 20, MEMORY_LIMIT = 1 << 30, GRAIN = 8, CLASSES = 64, ERROR_SYMBOL = 65535 };
typedef struct chunk { struct chunk *next; size_t size; } chunk;
static chunk *used, *spare;
static char *top, *limit;
static size_t allocated;
static void *recycled[CLASSES];

static void *checked(void *memory) {
  if (!memory) _Exit(3);
  return memory;
}

static void add_chunk(size_t need) {
  size_t size = need > CHUNK ? need : CHUNK;
  if ((allocated += size) > MEMORY_LIMIT) _Exit(3);
  chunk *c = spare;
  if (c && size == CHUNK) spare = c->next;
  else c = checked(malloc(sizeof(chunk) + size));
  *c = (chunk){used, size};
  used = c;
  top = (char *)(c + 1);
  limit = top + size;
}

static void *arena_malloc(size_t size) {
  size_t grains = size ? (size + GRAIN - 1) / GRAIN : 1, need = (grains + 1) * GRAIN;
  if (grains < CLASSES && recycled[grains]) {
    void *block = recycled[grains];
    recycled[grains] = *(void **)block;
    return block;
  }
  if (need > (size_t)(limit - top)) add_chunk(need);
  uint64_t *header = (uint64_t *)top;
  top += need;
  *header = grains;
  return header + 1;
}

static void arena_free(void *block) {
  if (!block) return;
  uint64_t grains = ((uint64_t *)block)[-1];
  if (grains >= CLASSES) return;
  *(void **)block = recycled[grains];
  recycled[grains] = block;
}

static void *arena_calloc(size_t count, size_t size) { return memset(arena_malloc(count * size), 0, count * size); }

static void *arena_realloc(void *block, size_t size) {
  size_t old = block ? ((uint64_t *)block)[-1] * GRAIN : 0;
  if (block && size <= old) return block;
  void *larger = arena_malloc(size);
  if (block) memcpy(larger, block, old);
  arena_free(block);
  return larger;
}

static void arena_reset(void) {
  for (int kept = 0; used;) {
    chunk *c = used;
    used = c->next;
    if (c->size != CHUNK || ++kept > 4) { free(c); continue; }
    c->next = spare;
    spare = c;
  }
  top = limit = NULL;
  allocated = 0;
  memset(recycled, 0, sizeof recycled);
}

static request job;
static char *text;

static const char *read_text(void *payload, uint32_t offset, TSPoint point, uint32_t *length) {
  *length = offset < job.length ? job.length - offset : 0;
  return text + offset;
}

static bool out_of_steps(TSParseState *state) { return job.steps-- == 0; }

// No front end reads comments or bare punctuation.
static bool is_noise(const TSLanguage *language, uint16_t symbol) {
  const char *name = ts_language_symbol_name(language, symbol);
  if (ts_language_symbol_type(language, symbol) == 0) return strstr(name, "comment") != NULL;
  return name[0] && !name[1] && strchr("(){}[],;.\"'`", name[0]);
}

static node *nodes;
static uint32_t capacity;

// flatten lists the tree in preorder. A node's next is the index just past its subtree.
static reply flatten(const TSLanguage *language, TSNode root) {
  static const TSLanguage *noise_language;
  static bool noise[ERROR_SYMBOL + 1];
  if (noise_language != language) {
    for (uint32_t s = 0; s < ts_language_symbol_count(language); s++) noise[s] = is_noise(language, s);
    noise_language = language;
  }
  reply out = {0, SLUICE_NONE, SLUICE_NONE};
  bool broken = ts_node_has_error(root);
  uint32_t parents[SLUICE_MAX_DEPTH], depth = 0;
  TSTreeCursor cursor = ts_tree_cursor_new(root);
  for (;;) {
    TSNode n = ts_tree_cursor_current_node(&cursor);
    uint16_t kind = ts_node_symbol(n);
    uint32_t start = ts_node_start_byte(n);
    if (broken && out.first_error == SLUICE_NONE && (kind == ERROR_SYMBOL || ts_node_is_missing(n))) out.first_error = start;
    if (!noise[kind]) {
      if (out.count == capacity) nodes = checked(realloc(nodes, (capacity = capacity * 2 + 4096) * sizeof(node)));
      uint32_t at = out.count++;
      nodes[at] = (node){kind, ts_tree_cursor_current_field_id(&cursor), start, ts_node_end_byte(n), at + 1};
      if (depth == SLUICE_MAX_DEPTH) {
        if (out.first_too_deep == SLUICE_NONE) out.first_too_deep = start;
      } else if (ts_tree_cursor_goto_first_child(&cursor)) {
        parents[depth++] = at;
        continue;
      }
    }
    while (!ts_tree_cursor_goto_next_sibling(&cursor)) {
      if (depth == 0) return out;
      ts_tree_cursor_goto_parent(&cursor);
      nodes[parents[--depth]].next = out.count;
    }
  }
}

static const char anchor;

int64_t sluice_grammar_offset(const void *language) { return (intptr_t)language - (intptr_t)&anchor; }

#ifdef _WIN32
// A crash must end the worker, and not leave it waiting for a dialog or a debugger.
static LONG WINAPI end_at_once(EXCEPTION_POINTERS *crash) { return EXCEPTION_EXECUTE_HANDLER; }
#endif

__attribute__((constructor)) static void serve(void) {
  if (!getenv(SLUICE_WORKER_VARIABLE)) return;
#ifdef _WIN32
  SetUnhandledExceptionFilter(end_at_once);
  _setmode(0, _O_BINARY);
  _setmode(1, _O_BINARY);
#endif
  static char output[1 << 16];
  setvbuf(stdout, output, _IOFBF, sizeof output);
  ts_set_allocator(arena_malloc, arena_calloc, arena_realloc, arena_free);
  while (fread(&job, sizeof job, 1, stdin) == 1) {
    text = arena_malloc(job.length);
    if (fread(text, 1, job.length, stdin) != job.length) break;
    const TSLanguage *language = (const TSLanguage *)((intptr_t)&anchor + job.grammar);
    TSParser *parser = ts_parser_new();
    if (!ts_parser_set_language(parser, language)) _Exit(4);
    TSTree *tree = ts_parser_parse_with_options(parser, NULL, (TSInput){.read = read_text}, (TSParseOptions){.progress_callback = out_of_steps});
    reply out = tree ? flatten(language, ts_tree_root_node(tree)) : (reply){0};
    fwrite(&out, sizeof out, 1, stdout);
    fwrite(nodes, sizeof(node), out.count, stdout);
    fflush(stdout);
    ts_parser_delete(parser);
    arena_reset();
  }
  _Exit(0);
}

/* Evaluating ranks and bumps, a tile of rows at a time. */
#include "data/models/basis.h"

#include "base/memory.h"
#include "numeric/matrix.h"
#include "numeric/vector.h"

#include <stdlib.h>

enum { TILE_ROWS = 64 };

static void destroy(struct model_shared *shared)
{
    struct basis *basis = (struct basis *)shared;
    for (size_t j = 0; j < basis->d; j++) {
        memory_free(basis->ranks[j].knots);
    }
    free(basis->ranks);
    memory_free(basis->metric); /* the landmarks are in the same block */
    free(basis);
}

struct basis *basis_new(size_t d, size_t axes, size_t bumps, struct error *err)
{
    if (!matrix_prepare(err)) {
        return NULL;
    }
    double *room = memory_alloc(axes, (d + bumps) * sizeof *room, "the bumps", err);
    if (!room) {
        return NULL;
    }
    struct basis *basis = xcalloc(1, sizeof *basis);
    *basis = (struct basis){
        .shared.destroy = destroy,
        .d = d,
        .axes = axes,
        .bumps = bumps,
        .ranks = xcalloc(d, sizeof *basis->ranks),
        .metric = room,
        .landmarks = room + axes * d,
    };
    atomic_init(&basis->shared.references, 1);
    return basis;
}

void basis_release(struct basis *basis)
{
    if (basis) {
        model_shared_release(&basis->shared);
    }
}

/* Room to work on one tile, which is a run of up to TILE_ROWS rows. */
struct tile {
    double *b, *g, *z; /* b(x), g(x) and z(x) of each row */
    double *overlaps;  /* the inner product of each z with each landmark */
    double *squares;   /* the squared norm of each landmark */
};

/* Fills in the bumps of the first `rows` rows of the tile, from their g. It expands ‖z - landmark‖²
 * into inner products, so that matrix products do most of the work. */
static void add_bumps(const struct basis *basis, const struct tile *tile, size_t rows)
{
    const size_t d = basis->d, axes = basis->axes, bumps = basis->bumps;
    matrix_multiply_piece(tile->z, (struct matrix){tile->g, rows, d, false},
                          (struct matrix){basis->metric, axes, d, true});
    matrix_multiply_piece(tile->overlaps, (struct matrix){tile->z, rows, axes, false},
                          (struct matrix){basis->landmarks, bumps, axes, true});
    for (size_t i = 0; i < rows; i++) {
        const double *z = tile->z + i * axes, *overlaps = tile->overlaps + i * bumps;
        const double square = vector_dot(z, z, axes);
        double *kappa = tile->b + i * basis_size(basis) + d;
        for (size_t j = 0; j < bumps; j++) {
            kappa[j] = exp(2 * overlaps[j] - square - tile->squares[j]);
        }
    }
}

void basis_combine(const struct basis *basis, const double *weights, size_t count,
                   const struct points *points, double *out)
{
    const size_t size = basis_size(basis), axes = basis->axes, bumps = basis->bumps;
    const size_t most = size_min(TILE_ROWS, points->count);
    struct tile tile = {.b = xcalloc(most * (2 * size + axes) + bumps + 1, sizeof *tile.b)};
    tile.g = tile.b + most * size;
    tile.z = tile.g + most * basis->d;
    tile.overlaps = tile.z + most * axes;
    tile.squares = tile.overlaps + most * bumps;
    for (size_t j = 0; j < bumps; j++) {
        const double *landmark = basis->landmarks + j * axes;
        tile.squares[j] = vector_dot(landmark, landmark, axes);
    }
    for (size_t i = 0; i < most; i++) {
        tile.b[i * size + size - 1] = 1;
    }
    for (size_t first = 0; first < points->count; first += most) {
        const struct points rows = {points_at(points, first), size_min(most, points->count - first),
                                    basis->d};
        ranks_apply(basis->ranks, &rows, tile.b, size, tile.g);
        if (bumps > 0) {
            add_bumps(basis, &tile, rows.count);
        }
        matrix_multiply_piece(out + first * count, (struct matrix){tile.b, rows.count, size, false},
                              (struct matrix){weights, count, size, true});
    }
    free(tile.b);
}

/* Cutting dense algebra into calls of BLAS and LAPACK.
 *
 * Those libraries store matrices by columns, so they see each of our matrices as its transpose.
 * That is why a product is asked for as bᵀ·aᵀ, and why our lower triangle is their upper one,
 * "U". */
#include "numeric/matrix.h"

#include "base/chunks.h"
#include "base/memory.h"
#include "base/threads.h"
#include "numeric/blas.h"
#include "numeric/vector.h"

enum { BLOCK_ROWS = 256 };

static const double ONE = 1, ZERO = 0;

/* Returns how many rows to give to one call of BLAS, if each takes `cost` operations. That is
 * enough for BLAS to run at full speed, unless the call would then take more than about a tenth of
 * a second. */
static size_t rows_per_call(size_t cost)
{
    return size_min(BLOCK_ROWS, size_max(4, 2000000000 / size_max(1, cost)));
}

struct product_loop {
    struct chunk_loop loop;
    double *product;
    struct matrix a, b;
};

static void multiply_rows(const struct chunk_loop *loop, const struct chunk *chunk)
{
    const struct product_loop *self = (const struct product_loop *)loop;
    const struct matrix a = self->a, b = self->b;
    const double *a_rows = a.x + chunk->first * (a.transposed ? 1 : a.columns);
    const int rows = (int)chunk->count, columns = (int)(b.transposed ? b.rows : b.columns);
    const int inner = (int)(b.transposed ? b.columns : b.rows);
    const int a_step = (int)size_max(1, a.columns), b_step = (int)size_max(1, b.columns);
    blas_enter()->dgemm(b.transposed ? "T" : "N", a.transposed ? "T" : "N", &columns, &rows, &inner,
                        &ONE, b.x, &b_step, a_rows, &a_step, &ZERO,
                        self->product + chunk->first * (size_t)columns, &columns, 1, 1);
    blas_leave();
}

bool matrix_multiply(double *product, struct matrix a, struct matrix b, struct error *err)
{
    const size_t rows = a.transposed ? a.columns : a.rows;
    struct product_loop self = {
        {.work = multiply_rows, .count = rows, .size = rows_per_call(2 * b.rows * b.columns)},
        .a = a,
        b};
    self.product = product;
    const size_t columns = b.transposed ? b.rows : b.columns;
    if (columns == 0) {
        return true;
    }
    if (!blas_load(err)) {
        return false;
    }
    return chunks_run(&self.loop, NULL, err);
}

void matrix_multiply_piece(double *product, struct matrix a, struct matrix b)
{
    struct product_loop self = {.a = a, b};
    self.product = product;
    multiply_rows(&self.loop, &(struct chunk){.count = a.transposed ? a.columns : a.rows});
}

bool matrix_prepare(struct error *err)
{
    return blas_load(err);
}

struct gram_loop {
    struct chunk_loop loop;
    struct weighted_rows rows;
    size_t block_rows;
    double *blocks; /* one for each thread */
};

/* Adds to the chunk's sum the rows whose weights have this `sign`. BLAS takes no weights, so each
 * row is copied to a block, scaled by the root of its weight's size. */
VECTORISED(add_signed_rows, (const struct gram_loop *self, const struct chunk *chunk, double sign),
           (self, chunk, sign))
{
    const struct weighted_rows rows = self->rows;
    const size_t d = rows.d, end = chunk->first + chunk->count;
    double *block = self->blocks + chunk->thread * self->block_rows * d;
    for (size_t i = chunk->first; i < end && !cancel_requested();) {
        size_t count = 0;
        for (; i < end && count < self->block_rows; i++) {
            const double weight = sign * (rows.weights ? rows.weights[i] : 1);
            if (!(weight <= 0)) {
                const double stretch = rows.stretches ? rows.stretches[i] : 1;
                vector_scale(block + count++ * d, sqrt(weight) * stretch, rows.x + i * d, d);
            }
        }
        if (count > 0) {
            const int n = (int)d, k = (int)count;
            blas_enter()->dsyrk("U", "N", &n, &k, &sign, block, &n, &ONE, chunk->sum, &n, 1, 1);
            blas_leave();
        }
    }
}

static void add_gram_rows(const struct chunk_loop *loop, const struct chunk *chunk)
{
    add_signed_rows((const struct gram_loop *)loop, chunk, 1);
    add_signed_rows((const struct gram_loop *)loop, chunk, -1);
}

/* Each chunk has a d×d sum of its own, which costs as much as some fifty rows. So a chunk is given
 * many more rows than that. */
bool matrix_add_gram(double *sum, double scale, struct weighted_rows rows, struct error *err)
{
    const size_t d = rows.d, chunks = 2 * size_groups(rows.count, 4096);
    if (rows.count == 0) {
        return true;
    }
    const size_t size = size_max(BLOCK_ROWS, size_groups(rows.count, chunks));
    const size_t threads = size_min(threads_available(), size_groups(rows.count, size));
    const size_t block_rows = size_min(rows.count, rows_per_call(d * d));
    double *total = memory_alloc(d + threads * block_rows, d * sizeof *total, "a Gram matrix", err);
    if (!total) {
        return false;
    }
    const struct gram_loop self = {{add_gram_rows, rows.count, size, d * d, threads, NULL, NULL},
                                   rows,
                                   block_rows,
                                   total + d * d};
    bool ok = blas_load(err);
    if (ok) {
        ok = chunks_run(&self.loop, total, err);
    }
    for (size_t j = 0; ok && j < d; j++) {
        vector_add(sum + j * d, scale, total + j * d, j + 1);
    }
    memory_free(total);
    return ok;
}

bool matrix_cholesky(double *matrix, size_t d, bool *definite, struct error *err)
{
    const int n = (int)d;
    int failed_at = 0;
    if (!cancel_poll(err) || !blas_load(err)) {
        return false;
    }
    blas_enter()->dpotrf("U", &n, matrix, &n, &failed_at, 1);
    blas_leave();
    *definite = failed_at == 0;
    return true;
}

struct solve_loop {
    struct chunk_loop loop;
    struct matrix L;
    double *vectors;
};

static void solve_vectors(const struct chunk_loop *loop, const struct chunk *chunk)
{
    const struct solve_loop *self = (const struct solve_loop *)loop;
    const int d = (int)self->L.rows, count = (int)chunk->count;
    blas_enter()->dtrsm("L", "U", self->L.transposed ? "N" : "T", "N", &d, &count, &ONE, self->L.x,
                        &d, self->vectors + chunk->first * self->L.rows, &d, 1, 1, 1, 1);
    blas_leave();
}

bool matrix_solve(struct matrix L, double *vectors, size_t count, struct error *err)
{
    struct solve_loop self = {
        {.work = solve_vectors, .count = count, .size = rows_per_call(L.rows * L.rows)}, .L = L};
    self.vectors = vectors;
    if (!blas_load(err)) {
        return false;
    }
    return chunks_run(&self.loop, NULL, err);
}

/* Writes the transpose of the `rows`×`columns` matrix `from` to `to`. */
static void transpose(double *to, const double *from, size_t rows, size_t columns)
{
    for (size_t i = 0; i < rows; i++) {
        for (size_t j = 0; j < columns; j++) {
            to[j * rows + i] = from[i * columns + j];
        }
    }
}

bool matrix_solve_square(double *x, const double *a, struct matrix b, struct error *err)
{
    const size_t d = b.rows, size = d * b.columns;
    double *own = memory_alloc(2 * (d * d + size + b.columns) + 6 * d, sizeof *own, "solving", err);
    int *indices = memory_alloc(2 * d, sizeof *indices, "solving", err);
    bool ok = own && indices && cancel_poll(err) && blas_load(err);
    if (ok) {
        double *factors = own + d * d, *right = factors + d * d, *solved = right + size;
        double *errors = solved + size, *scales = errors + 2 * b.columns, *work = scales + 2 * d;
        const int n = (int)d, sides = (int)b.columns;
        double condition = 0;
        char scaled = 'N';
        int failure = 0;
        transpose(own, a, d, d);
        transpose(right, b.x, d, b.columns);
        blas_enter()->dgesvx("E", "N", &n, &sides, own, &n, factors, &n, indices, &scaled, scales,
                             scales + d, right, &n, solved, &n, &condition, errors,
                             errors + b.columns, work, indices + d, &failure, 1, 1, 1);
        blas_leave();
        transpose(x, solved, b.columns, d);
        if (failure != 0) {
            ok = error_set(err, "the matrix is singular, so the equations have no single solution");
        }
    }
    memory_free(own);
    memory_free(indices);
    return ok;
}

bool eigen_decompose(struct eigen *eigen, const double *matrix, size_t d, enum eigen_parts parts,
                     struct error *err)
{
    eigen_free(eigen);
    const size_t work_size = 1 + 70 * d + (parts == EIGEN_VALUES ? 0 : 2 * d * d);
    const size_t indices_size = 3 + 5 * d;
    eigen->d = d;
    eigen->values = memory_alloc(d, sizeof(double), "the eigenvalues", err);
    eigen->vectors = memory_alloc(d * d, sizeof(double), "the eigenvectors", err);
    double *work = memory_alloc(work_size, sizeof *work, "the eigenvectors", err);
    int *indices = memory_alloc(indices_size, sizeof *indices, "the eigenvectors", err);
    bool ok =
        eigen->values && eigen->vectors && work && indices && cancel_poll(err) && blas_load(err);
    if (ok) {
        const int n = (int)d, sizes[] = {(int)work_size, (int)indices_size};
        int failure = 0;
        vector_copy(eigen->vectors, matrix, d * d);
        blas_enter()->dsyevd(parts == EIGEN_VALUES ? "N" : "V", "U", &n, eigen->vectors, &n,
                             eigen->values, work, &sizes[0], indices, &sizes[1], &failure, 1, 1);
        blas_leave();
        if (failure != 0) {
            ok = error_set(err, "the eigenvalues of a %zu×%zu matrix did not converge", d, d);
        }
    }
    memory_free(work);
    memory_free(indices);
    if (!ok) {
        eigen_free(eigen);
    }
    return ok;
}

void eigen_free(struct eigen *eigen)
{
    memory_free(eigen->values);
    memory_free(eigen->vectors);
    *eigen = (struct eigen){0};
}

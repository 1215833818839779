/* PrivUnit in its Gaussian form (Asi, Feldman and Talwar 2022). */
#ifndef NLDP_PRIVACY_PRIVUNIT_H
#define NLDP_PRIVACY_PRIVUNIT_H

#include <stddef.h>

struct privunit {
    double c;     /* where the favoured cap begins */
    double cap;   /* Φ(-c) */
    double p;     /* the chance that t lies in the cap */
    double g;     /* the mean of t; a report has covariance I/g² */
    double plain; /* the chance that t is drawn without regard to the cap */
};

struct privunit privunit_calibrate(double eps);

/* The log of the ratio between t's densities inside and outside the cap. */
double privunit_eps(const struct privunit *privunit);

/* One report of `z`, whose squared norm `square` is at most 1, from d + 1 normals and a uniform. */
void privunit_report(const struct privunit *privunit, const double *z, double square, size_t d,
                     const double *normals, double uniform, double *report);

#endif

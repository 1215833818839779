/* Exact accounting for Gaussian releases (Balle and Wang 2018). One number, μ = sensitivity/σ,
 * describes a release, and several compose to √(Σ μ²). */
#ifndef NLDP_PRIVACY_ACCOUNTING_GAUSSIAN_H
#define NLDP_PRIVACY_ACCOUNTING_GAUSSIAN_H

/* δ(ε; μ) = Φ(μ/2 - ε/μ) - e^ε Φ(-μ/2 - ε/μ) */
double gaussian_delta(double eps, double mu);

/* The largest μ that is (ε, δ)-private. */
double gaussian_mu(double eps, double delta);

/* The least ε at which μ is (ε, δ)-private. */
double gaussian_eps(double mu, double delta);

/* About the least δ that the sampled noise can have, at any ε. Normal variates end at 6.66, so with
 * a chance of Φ(μ - 6.66) a report lies where the neighbour's never does. It is 0 for μ = 0. */
double gaussian_delta_floor(double mu);

#endif

/* The whole public interface. */
#ifndef THUD_THUD_H
#define THUD_THUD_H

#include <thud/ball.h>
#include <thud/base.h>
#include <thud/mesh.h>
#include <thud/scene.h>
#include <thud/simulation.h>
#include <thud/trajectory.h>
#include <thud/version.h>

#endif

/* The ball's motion over a stretch of time: exact flights from impact to impact. */
#ifndef THUD_CORE_BALL_MOTION_H
#define THUD_CORE_BALL_MOTION_H

#include <thud/ball.h>

#ifdef __FRAMAC__
#include "proofs/ball/logic.h"
#endif

/* Past THUD_BALL_MAX_IMPACTS the motion is given up, and only `impacts` has a meaning. */
typedef struct {
  int impacts;
  double elapsed;   /* s */
  double discarded; /* J */
  thud_ball_state end;
} thud_ball_motion;

/*@ predicate Writable(thud_impact *impacts, integer capacity) =
      capacity > 0 ==> \valid(impacts + (0 .. capacity - 1));

    predicate Recorded(thud_ball ball, thud_ball_state start, thud_impact *impacts,
                       integer capacity, integer count) =
      \forall integer i; 0 <= i < count && i < capacity ==>
        Describes(ball, start, i + 1, impacts[i]);

    predicate IsExact(thud_ball ball, thud_ball_state start, real dt, thud_ball_motion motion) =
      Follows(ball, start, dt, motion.impacts, motion.end) && motion.elapsed == dt &&
      StateEnergy(ball, motion.end) <= StateEnergy(ball, start) &&
      (motion.impacts == 0 ==> StateEnergy(ball, motion.end) == StateEnergy(ball, start)) &&
      Discards(ball, start, motion.impacts, motion.discarded) &&
      0 <= motion.discarded <= Kinetic(ball.mass, RestSpeed(ball));
*/

/* Follows the ball for dt, and stores its first `capacity` impacts. */
/*@ requires valid: ValidBall(ball) && Consistent(ball, start) && dt >= 0;
    requires always_writable: Writable(impacts, capacity);
    terminates \true;
    assigns impacts[0 .. capacity - 1];
    ensures always_count:   \result.impacts >= 0;
    ensures counted:        \result.impacts > THUD_BALL_MAX_IMPACTS ==>
      HasImpacts(ball, start, dt, THUD_BALL_MAX_IMPACTS + 1);
    ensures exact:          \result.impacts <= THUD_BALL_MAX_IMPACTS ==>
      IsExact(ball, start, dt, \result);
    ensures recorded:       Recorded(ball, start, impacts, capacity, \result.impacts);
    ensures binary64_still: Still(start) ==> \result.end == start;
*/
thud_ball_motion thud_ball_advance(thud_ball ball, thud_ball_state start, double dt,
                                   thud_impact *impacts, int capacity);

#endif

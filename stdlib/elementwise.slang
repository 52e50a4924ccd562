// The functions that work on each component. They are written once, in
// elementwise/, and declared here for scalars, for vectors and for matrices.
//
// | Macro | Meaning |
// |---|---|
// | `V` | The shape, with components of type `T` |
// | `LIKE(E)` | The shape, with components of type `E` |
// | `FLOAT`, `INTEGER`... | Generic parameters: a `T` of that class, and the sizes |
// | `SIZES` | A generic parameter list of the sizes alone |
// | `FOR_EACH`, `AT` | A loop over the components, and the current one's index |

#define V LIKE(T)
#define SCALAR T : __BuiltinType MORE_SIZES
#define NUMBER T : __BuiltinArithmeticType MORE_SIZES
#define SIGNED T : __BuiltinSignedArithmeticType MORE_SIZES
#define INTEGER T : __BuiltinIntegerType MORE_SIZES
#define FLOAT T : __BuiltinFloatingPointType MORE_SIZES

#define RANK 0
#define LIKE(E) E
#define SIZES
#define MORE_SIZES
#define FOR_EACH
#define AT
#include "elementwise/all.slangh"

#define RANK 1
#define LIKE(E) vector<E, N>
#define SIZES <let N : int>
#define MORE_SIZES , let N : int
#define FOR_EACH [ForceUnroll] for (int i = 0; i < N; ++i)
#define AT [i]
#include "elementwise/all.slangh"

#define RANK 2
#define LIKE(E) matrix<E, R, C>
#define SIZES <let R : int, let C : int>
#define MORE_SIZES , let R : int, let C : int
#define FOR_EACH                                                               \
  [ForceUnroll] for (int i = 0; i < R; ++i)                                    \
  [ForceUnroll] for (int j = 0; j < C; ++j)
#define AT [i][j]
#include "elementwise/all.slangh"

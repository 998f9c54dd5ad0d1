from tingpai._kernel.table_model.expectation cimport Expectation
from tingpai._kernel.table_model.learned.lessons cimport Lesson
from tingpai._kernel.table_model.learned.net cimport Activity, Inputs, Layers

cdef Expectation output_errors(Expectation *value, Expectation *error, float net_weight) noexcept nogil
cdef void feed_back(Layers *layers, Inputs *features, Activity *activity, float *errors, Layers *gradient) noexcept nogil
cdef void add_inputs(Inputs *features, Activity *activity, float *inputs) noexcept nogil
cdef void learn_lesson(Layers *layers, Lesson *lesson, Layers *gradient, float *inputs, float next_turn_weight, float sequel_weight) noexcept nogil

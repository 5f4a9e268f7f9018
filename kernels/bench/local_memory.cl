// Reads records of four floats from local memory, laid out as float4 or as an array a field.
//
// Neighbouring work-items read neighbouring records. One field of float4 records lies in every
// fourth word, so a GPU's work-items crowd into a quarter of the banks and take turns.
// src/bench/local_memory.cpp sets the macros, and repeats the sums on the host.

#define WORD_AOS(record, field) (4 * (record) + (field))
#define WORD_SOA(record, field) (RECORDS * (field) + (record))

// volatile keeps the compiler from merging a record's four reads into one.
#define FIELD(WORD, record, field) ((volatile __local float*)records)[WORD(record, field)]

#define ONE_FIELD(WORD, record) FIELD(WORD, record, 0)
#define EACH_FIELD(WORD, record)                       \
  ((FIELD(WORD, record, 0) + FIELD(WORD, record, 1)) + \
   (FIELD(WORD, record, 2) + FIELD(WORD, record, 3)))
#define WHOLE_RECORD(WORD, record) sum_of_fields(records[record])

float sum_of_fields(float4 record) { return (record.x + record.y) + (record.z + record.w); }

// A round's reads lie at fixed offsets, so that index arithmetic does not hide their cost.
#define READING_KERNEL(name, WORD, READ)                                           \
  __kernel __attribute__((reqd_work_group_size(WORK_GROUP_SIZE, 1, 1))) void name( \
      const __global float* fields, uint rounds, __global float* sums) {           \
    __local float4 records[RECORDS];                                               \
    const uint item = get_local_id(0);                                             \
    for (uint i = item; i < 4 * RECORDS; i += WORK_GROUP_SIZE) {                   \
      ((__local float*)records)[WORD(i / 4, i % 4)] = fields[i];                   \
    }                                                                              \
    barrier(CLK_LOCAL_MEM_FENCE);                                                  \
    float sum = 0;                                                                 \
    for (uint round = 0; round < rounds; ++round) {                                \
      const uint first = (item + round) % (RECORDS / 2);                           \
      _Pragma("unroll") for (uint read = 0; read < READS_PER_ROUND; ++read) {      \
        sum += READ(WORD, first + read * (RECORDS / 2 / READS_PER_ROUND));         \
      }                                                                            \
    }                                                                              \
    sums[get_global_id(0)] = sum;                                                  \
  }

READING_KERNEL(aos_one_field, WORD_AOS, ONE_FIELD)
READING_KERNEL(soa_one_field, WORD_SOA, ONE_FIELD)
READING_KERNEL(aos_each_field, WORD_AOS, EACH_FIELD)
READING_KERNEL(soa_each_field, WORD_SOA, EACH_FIELD)
READING_KERNEL(aos_whole_record, WORD_AOS, WHOLE_RECORD)

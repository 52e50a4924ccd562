// Reading and writing .npy files.

#include "ShaderDialect/Runtime/DataFiles.h"

#include <gtest/gtest.h>

using namespace shader::runtime;

static std::string makeFile(const std::string &type, const std::string &order,
                            const std::string &shape, const std::string &data) {
  std::string header = "{'descr': '" + type + "', 'fortran_order': " + order +
                       ", 'shape': " + shape + ", }\n";
  return "\x93NUMPY" + std::string{1, 0, static_cast<char>(header.size()), 0} +
         header + data;
}

static std::string getError(const std::string &bytes) {
  return toString(decodeNpy(bytes).takeError());
}

TEST(Npy, ReadsShapeAndSignedValues) {
  Array array = cantFail(
      decodeNpy(makeFile("<i2", "False", "(2, 1)", "\xfe\xff\x01\x01")));
  EXPECT_EQ(array.shape, (llvm::SmallVector<uint64_t>{2, 1}));
  EXPECT_EQ(array.values, (std::vector<Number>{-2, 257}));
}

TEST(Npy, ReadsBigEndianNumbers) {
  Array array =
      cantFail(decodeNpy(makeFile(">i2", "False", "(2,)", "\xff\xfe\x01\x02")));
  EXPECT_EQ(array.values, (std::vector<Number>{-2, 258}));
}

TEST(Npy, PutsFortranOrderIntoCOrder) {
  Array array =
      cantFail(decodeNpy(makeFile("|u1", "True", "(2, 3, 2)", "agciekbhdjfl")));
  EXPECT_EQ(array.shape, (llvm::SmallVector<uint64_t>{2, 3, 2}));
  EXPECT_EQ(std::string(array.values.begin(), array.values.end()),
            "abcdefghijkl");
}

TEST(Npy, KeepsEveryBitOfWideIntegers) {
  Array array = {{{ScalarType::Unsigned, 8}}, {2}, {1, UINT64_MAX - 1}};
  EXPECT_EQ(cantFail(decodeNpy(encodeNpy(array))).values, array.values);
}

TEST(Npy, NamesWhatItCannotRead) {
  EXPECT_EQ(getError("PK\x03\x04"), "not a .npy file");
  EXPECT_EQ(getError(makeFile("<c8", "False", "(1,)", "abcdefgh")),
            "the element type '<c8' is not an integer or a float of up to 64 "
            "bits");
  EXPECT_EQ(getError(makeFile("<f4", "None", "(1, 1)", "abcd")),
            "the .npy header has no valid order");
  EXPECT_EQ(getError(makeFile("<f4", "False", "(2,)", "abcd")),
            "the array's shape needs 8 bytes, but the file holds 4");
}

TEST(Npy, RejectsEveryTruncation) {
  std::string bytes = makeFile("<f4", "False", "(1,)", "abcd");
  for (size_t size = 0; size < bytes.size(); ++size)
    EXPECT_NE(getError(bytes.substr(0, size)), "") << size;
}

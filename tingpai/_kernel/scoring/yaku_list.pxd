from libc.stdint cimport uint64_t

# A set of yaku is a mask, with these bits. They are in the order of yaku_list.py's table.
cdef enum:
    YAKU_TSUMO, YAKU_RIICHI, YAKU_IPPATSU, YAKU_CHANKAN, YAKU_RINSHAN, YAKU_HAITEI, YAKU_HOUTEI
    YAKU_DOUBLE_RIICHI, YAKU_PINFU, YAKU_TANYAO, YAKU_IIPEIKOU
    YAKU_DRAGONS          # one for each of the three
    YAKU_SEAT_WINDS = 14  # and of the four
    YAKU_ROUND_WINDS = 18
    YAKU_SANSHOKU = 22
    YAKU_ITTSU, YAKU_CHANTA, YAKU_HONROUTOU, YAKU_TOITOI, YAKU_SANANKOU, YAKU_SANKANTSU, YAKU_DOUKOU
    YAKU_SEVEN_PAIRS, YAKU_SHOUSANGEN, YAKU_HONITSU, YAKU_JUNCHAN, YAKU_RYANPEIKOU, YAKU_CHINITSU
    # The yakuman:
    YAKU_ORPHANS, YAKU_NINE_GATES, YAKU_SUUANKOU, YAKU_DAISANGEN, YAKU_SHOUSUUSHII, YAKU_RYUUIISOU
    YAKU_SUUKANTSU, YAKU_TSUUIISOU, YAKU_CHINROUTOU
    YAKU_DAISUUSHII, YAKU_PURE_ORPHANS, YAKU_SUUANKOU_TANKI, YAKU_PURE_NINE_GATES
    YAKU_TENHOU, YAKU_CHIIHOU

cdef uint64_t counted_yaku(uint64_t yaku) noexcept nogil
cdef int han_of_yaku(uint64_t yaku, bint closed, bint double_yakuman) noexcept nogil


cdef inline uint64_t yaku_if(int yaku, bint holds) noexcept nogil:
    return <uint64_t>(holds != 0) << yaku

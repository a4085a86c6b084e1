import random

from sayable.features.backend import seeded_keras


def test_other_users_of_pythons_generator_do_not_change_a_network():
    def weights(draws):
        keras = seeded_keras(0)
        random.choices("ab", k=draws)
        layer = keras.layers.Dense(3)
        layer.build((1, 3))
        return layer.get_weights()[0].tolist()

    assert weights(0) == weights(5)

/*
 * control.h: the routes under /_emulator/, by which tests look in and interfere.
 */
#pragma once

#include "emulator/core/route.h"

extern const Service control_service;

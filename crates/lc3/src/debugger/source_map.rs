//! Addresses as the lines and names that a person knows, in the program and in the trap routines.

use gridstep_language::{Place, Site};

use crate::{Location, Machine, Unit, hex};

impl Machine {
    pub(super) fn site_of(&self, address: u16) -> Site {
        let place = match self.system_program() {
            Some(system) if self.is_system_code(address) => {
                system.place_of(address).map(|place| Place {
                    file: Place::SYSTEM_FILE,
                    ..place
                })
            }
            _ => self.program().place_of(address),
        };
        Site {
            place,
            address: Some(address),
        }
    }

    /// The address of the first word on or after a line.
    pub(super) fn address_of(&self, place: Place) -> Option<u16> {
        match place.file {
            Place::SYSTEM_FILE => self
                .system_program()?
                .address_of(Place { file: 0, ..place }),
            _ => self.program().address_of(place),
        }
    }

    pub(super) fn unit(&self, file: usize) -> Option<&Unit> {
        match file {
            Place::SYSTEM_FILE => self.system_program()?.units().first(),
            _ => self.program().units().get(file),
        }
    }

    /// A register's name, or a word's label, or else its address.
    pub(super) fn name_of(&self, location: Location) -> String {
        match location {
            Location::Memory(address) => self
                .program()
                .label_at(address)
                .map_or(hex(address), String::from),
            Location::Register(register) => register.to_string(),
        }
    }
}
